// Multiplies whole residues in 32-bit integers.

alias Quad = vec4<i32>;
alias Sum = i32;

fn pack(values: vec4<i32>) -> Quad {
    return values;
}

// Four products come to less than 2^30. Then the upper half is folded into the lower, by the
// residue of 2^16, which leaves less than 2^30 too.
fn multiply_add(sum: Sum, u: Quad, v: Quad) -> Sum {
    let more = sum + dot(u, v);
    return more - (more >> 16u) * i32(0x10000u / u32(prime) * u32(prime));
}

fn total(sum: Sum) -> i32 {
    return residue(sum);
}

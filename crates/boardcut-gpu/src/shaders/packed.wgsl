// Multiplies four signed bytes at once. Many GPUs do that as fast as one integer, or faster.

alias Quad = vec2<u32>;
alias Sum = vec3<i32>;

fn pack(values: vec4<i32>) -> Quad {
    return vec2(pack4xI8(values), pack4xI8(high_bytes(values)));
}

fn multiply_add(sum: Sum, u: Quad, v: Quad) -> Sum {
    let mixed = dot4I8Packed(u.x, v.y) + dot4I8Packed(u.y, v.x);
    return sum + vec3(dot4I8Packed(u.x, v.x), mixed, dot4I8Packed(u.y, v.y));
}

fn total(sum: Sum) -> i32 {
    return join_bytes(sum);
}

// A product in which each thread keeps 8 by 4 sums. `Quad` is four columns of a row, and `Sum`,
// `pack`, `multiply_add` and `total` say how they are multiplied.

struct Four {
    a: Sum,
    b: Sum,
    c: Sum,
    d: Sum,
}

var<workgroup> left_quads: array<Quad, 512>;
var<workgroup> right_quads: array<Quad, 512>;
var<private> rows: array<Four, 8>;

// The exclusive or spreads the threads that store together over the banks.
fn slot(row: u32, quad: u32) -> u32 {
    return 64u * quad + (row ^ quad);
}

fn stage(row: u32, quad: u32, left_values: vec4<i32>, right_values: vec4<i32>) {
    left_quads[slot(row, quad)] = pack(left_values);
    right_quads[slot(row, quad)] = pack(right_values);
}

fn add_row(four: Four, u: Quad, v: array<Quad, 4>) -> Four {
    return Four(
        multiply_add(four.a, u, v[0]),
        multiply_add(four.b, u, v[1]),
        multiply_add(four.c, u, v[2]),
        multiply_add(four.d, u, v[3]),
    );
}

// Rows are named by constants, so that the sums stay in registers.
fn multiply(lane: u32) {
    let top = lane / 16u * 8u;
    let first = lane % 16u;
    for (var quad = 0u; quad < 8u; quad++) {
        let v = array(
            right_quads[slot(first, quad)],
            right_quads[slot(first + 16u, quad)],
            right_quads[slot(first + 32u, quad)],
            right_quads[slot(first + 48u, quad)],
        );
        rows[0] = add_row(rows[0], left_quads[slot(top, quad)], v);
        rows[1] = add_row(rows[1], left_quads[slot(top + 1u, quad)], v);
        rows[2] = add_row(rows[2], left_quads[slot(top + 2u, quad)], v);
        rows[3] = add_row(rows[3], left_quads[slot(top + 3u, quad)], v);
        rows[4] = add_row(rows[4], left_quads[slot(top + 4u, quad)], v);
        rows[5] = add_row(rows[5], left_quads[slot(top + 5u, quad)], v);
        rows[6] = add_row(rows[6], left_quads[slot(top + 6u, quad)], v);
        rows[7] = add_row(rows[7], left_quads[slot(top + 7u, quad)], v);
    }
}

fn finish(lane: u32) {
    let copies = rows;
    for (var entry = 0u; entry < 32u; entry++) {
        let four = copies[entry / 4u];
        let sum = array(four.a, four.b, four.c, four.d)[entry % 4u];
        add_to_sum(lane / 16u * 8u + entry / 4u, lane % 16u + entry % 4u * 16u, total(sum));
    }
}

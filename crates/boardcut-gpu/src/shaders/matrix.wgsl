// Multiplies signed bytes on tensor cores. They are exact in f16, and a slice's sums in f32.
// `SIDE` is the side of a cooperative matrix, and each subgroup keeps 2 by 2 of them.

// The low bytes of 64 rows of 32 columns, then the high bytes.
var<workgroup> left_bytes: array<f16, 4096>;
var<workgroup> right_bytes: array<f16, 4096>;
var<workgroup> spilled: array<f32, 4096>;

var<private> low: array<Sums, 4>;
var<private> mixed: array<Sums, 4>;
var<private> high: array<Sums, 4>;

fn stage(row: u32, quad: u32, left_values: vec4<i32>, right_values: vec4<i32>) {
    for (var k = 0u; k < 4u; k++) {
        let place = 32u * row + 4u * quad + k;
        left_bytes[place] = f16(left_values[k] - 256 * high_bytes(left_values)[k]);
        left_bytes[place + 2048u] = f16(high_bytes(left_values)[k]);
        right_bytes[place] = f16(right_values[k] - 256 * high_bytes(right_values)[k]);
        right_bytes[place + 2048u] = f16(high_bytes(right_values)[k]);
    }
}

// The first row and column of one of a subgroup's matrices.
fn origin(lane: u32, matrix: u32) -> vec2<u32> {
    let subgroup = lane / SUBGROUP;
    let across = 32u / SIDE;
    return SIDE * vec2(subgroup / across * 2u + matrix / 2u, subgroup % across * 2u + matrix % 2u);
}

fn multiply(lane: u32) {
    for (var column = 0u; column < 32u; column += SIDE) {
        for (var matrix = 0u; matrix < 4u; matrix++) {
            let at = 32u * origin(lane, matrix) + column;
            let u_low = coopLoadT<Left>(&left_bytes[at.x], 32u);
            let u_high = coopLoadT<Left>(&left_bytes[at.x + 2048u], 32u);
            let v_low = coopLoad<Right>(&right_bytes[at.y], 32u);
            let v_high = coopLoad<Right>(&right_bytes[at.y + 2048u], 32u);
            low[matrix] = coopMultiplyAdd(u_low, v_low, low[matrix]);
            mixed[matrix] = coopMultiplyAdd(u_low, v_high, coopMultiplyAdd(u_high, v_low, mixed[matrix]));
            high[matrix] = coopMultiplyAdd(u_high, v_high, high[matrix]);
        }
    }
}

fn finish(lane: u32) {
    var parts: array<vec3<i32>, 32>;
    for (var part = 0u; part < 3u; part++) {
        for (var matrix = 0u; matrix < 4u; matrix++) {
            let at = origin(lane, matrix);
            if part == 0u {
                coopStoreT(low[matrix], &spilled[64u * at.x + at.y], 64u);
            } else if part == 1u {
                coopStoreT(mixed[matrix], &spilled[64u * at.x + at.y], 64u);
            } else {
                coopStoreT(high[matrix], &spilled[64u * at.x + at.y], 64u);
            }
        }
        workgroupBarrier();
        for (var entry = 0u; entry < 32u; entry++) {
            parts[entry][part] = i32(spilled[128u * entry + lane]);
        }
        workgroupBarrier();
    }
    for (var entry = 0u; entry < 32u; entry++) {
        add_to_sum(2u * entry + lane / 64u, lane % 64u, join_bytes(parts[entry]));
    }
}

// One pass. A thread takes one column, and all states of the window that have the charge that is
// left. `Element`, `narrow` and `apply` are written for each kernel.

// How to find a column in the source or the target.
struct Side {
    // For each site before the common tail: its table of starts * 32, plus its place in `digits`.
    sites: u32,
    before_window: u32,
    before_tail: u32,
    offsets: u32,
    page: u32,
    charge: i32,
    window_charge: i32,
    volume: u32,
}

struct Launch {
    first_workgroup: u32,
    // For each site that threads differ in, before the common tail: its table of starts.
    sites: u32,
    before_tail: u32,
    // The states of the other sites come first in `digits`, at two bits each.
    fixed: u32,
    digits: vec2<u32>,
    // Of the columns of class 0. Each class has one less, and its window one more.
    column_charge: i32,
    @align(16) source: Side,
    @align(16) result: Side,
    @align(16) columns_by_class: array<vec4<u32>, 4>,
    modulus: vec2<u32>,
    // i and i * 2^15, and each * 2^16 / modulus.
    i_low: vec2<u32>,
    i_high: vec2<u32>,
    quotient_low: vec2<u32>,
    quotient_high: vec2<u32>,
}

@group(0) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(3) var<storage, read> source: array<Element>;
@group(0) @binding(5) var<storage, read_write> result: array<Element>;

// From below twice the modulus: the difference wraps round to a large number if it is negative.
fn reduce(value: Element) -> Element {
    return min(value, value - narrow(launch.modulus));
}

fn add(a: Element, b: Element) -> Element {
    return reduce(a + b);
}

fn subtract(a: Element, b: Element) -> Element {
    return min(a - b, a - b + narrow(launch.modulus));
}

// Shoup's product on each half, since WGSL has no high multiplication. The products wrap, and their
// difference is exact.
fn times_i(value: Element) -> Element {
    let low = value & Element(0x7fffu);
    let high = value >> Element(15u);
    let quotient = (low * narrow(launch.quotient_low) + high * narrow(launch.quotient_high)) >> Element(16u);
    return reduce(low * narrow(launch.i_low) + high * narrow(launch.i_high) - quotient * narrow(launch.modulus));
}

fn charge_of(digit: u32) -> i32 {
    return i32(digit & 1u) - i32(digit >> 1u);
}

// Where a column starts, and the table of its window's offsets from there.
fn locate(side: Side, digits: vec2<u32>, column_class: u32, rank_in_tail: u32) -> vec2<u32> {
    let window_charge = side.window_charge + i32(column_class);
    var start = side.page + rank_in_tail;
    var rest = side.charge;
    var after_window = rest - window_charge;
    for (var site = 0u; site < side.before_tail; site++) {
        let entry = table[side.sites + site];
        let digit = (select(digits.x, digits.y, (entry & 16u) != 0u) >> (2u * (entry & 15u))) & 3u;
        let is_before = site < side.before_window;
        start += table[4u * u32(i32(entry >> 5u) + rest - select(window_charge, 0, is_before)) + digit];
        rest -= charge_of(digit);
        after_window -= select(0, charge_of(digit), is_before);
    }
    return vec2(start, side.offsets + u32(after_window) * side.volume);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    // Each class has whole workgroups, so that their threads take the same branch.
    var workgroup = launch.first_workgroup + id.x;
    var column_class = 0u;
    var columns = 0u;
    for (; column_class < 16u; column_class++) {
        columns = launch.columns_by_class[column_class / 4u][column_class % 4u];
        let workgroups = (columns + THREADS - 1u) / THREADS;
        if workgroup < workgroups {
            break;
        }
        workgroup -= workgroups;
    }
    var rank = workgroup * THREADS + lane;
    if rank >= columns {
        return;
    }

    var digits = launch.digits;
    var rest = launch.column_charge - i32(column_class);
    for (var site = 0u; site < launch.before_tail; site++) {
        let starts = table_in_fours[i32(table[launch.sites + site]) + rest];
        let is_past = vec3(rank) >= starts.yzw;
        let digit = u32(is_past.x) + u32(is_past.y) + u32(is_past.z);
        rank -= select(select(select(0u, starts.y, is_past.x), starts.z, is_past.y), starts.w, is_past.z);
        rest -= charge_of(digit);
        let place = launch.fixed + site;
        let bits = digit << (2u * (place & 15u));
        digits |= select(vec2(bits, 0u), vec2(0u, bits), place >= 16u);
    }
    let read = locate(launch.source, digits, column_class, rank);
    apply(column_class, read, locate(launch.result, digits, column_class, rank));
}

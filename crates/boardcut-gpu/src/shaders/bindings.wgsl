// What every shader can see. Each also has a `launch` at binding 0, whose first word is the number
// of its first workgroup, and writes through binding 5.

@group(0) @binding(1) var<storage, read> table: array<u32>;
@group(0) @binding(2) var<storage, read> table_in_fours: array<vec4<u32>>;

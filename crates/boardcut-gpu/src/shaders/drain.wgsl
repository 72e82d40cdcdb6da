// Joins the sums of a product, which are kept for each prime, into the words of an array.

struct Launch {
    first_workgroup: u32,
    word_count: u32,
    // In an element.
    words: u32,
    prime_count: u32,
    primes: vec4<u32>,
    inverses: vec2<u32>,
}

@group(0) @binding(0) var<uniform> launch: Launch;
@group(0) @binding(3) var<storage, read> sums: array<u32>;
@group(0) @binding(5) var<storage, read_write> result: array<u32>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let place = (launch.first_workgroup + id.x) * 128u + lane;
    if place < launch.word_count {
        let word = place % launch.words;
        let first = place / launch.words * launch.prime_count + 2u * word;
        let p = launch.primes[2u * word];
        let q = launch.primes[2u * word + 1u];
        // A prime that is missing is 1, so what is read for it does not matter.
        let a = sums[first] % p;
        result[place] = a + p * ((sums[first + 1u] % q + q - a % q) * launch.inverses[word] % q);
    }
}

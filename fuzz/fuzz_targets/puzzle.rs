//! No text makes the reader of packing puzzles panic.
#![no_main]

use boardcut::read::{ReadOptions, read_puzzle};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Ok(reading) = read_puzzle(text, &ReadOptions::new()) {
        reading.puzzle.start();
        reading.puzzle.empty_cells();
    }
});

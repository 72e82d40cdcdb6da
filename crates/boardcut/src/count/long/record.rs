//! The files of a work folder: lines of a key and a value, and last a checksum of the others.
//!
//! Every format keeps the first line and the last, so that any release can tell a file that is
//! too new from one that is damaged.

use xxhash_rust::xxh3::xxh3_64;

pub const FORMAT: &str = "1";

/// A file whose checksum holds.
pub struct Record(String);

fn checksum(body: &str) -> String {
    format!("checksum {:016x}\n", xxh3_64(body.as_bytes()))
}

pub fn seal(fields: &[(&str, &str)]) -> String {
    let lines = fields.iter().map(|(key, value)| format!("{key} {value}\n"));
    let body = format!("boardcut-format {FORMAT}\n") + &String::from_iter(lines);
    let checksum = checksum(&body);
    body + &checksum
}

pub fn numbers(numbers: impl IntoIterator<Item = u32>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(" ")
}

impl Record {
    /// Returns `None` if the file is damaged.
    pub fn open(bytes: Vec<u8>) -> Option<Self> {
        // A copy by way of Windows may have gained carriage returns.
        let text = String::from_utf8(bytes).ok()?.replace("\r\n", "\n");
        let (body, last) = text.split_at(text.rfind("checksum ")?);
        (last == checksum(body)).then_some(Record(text))
    }

    pub fn get(&self, key: &str) -> &str {
        let mut values =
            self.0.lines().filter_map(|line| line.strip_prefix(key)?.strip_prefix(' '));
        values.next().unwrap_or_default()
    }

    pub fn format(&self) -> &str {
        self.get("boardcut-format")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flipped_bit_and_every_truncation_is_noticed() {
        let whole = seal(&[("unit", "halves-8x8-group1-part1"), ("residues", "17 4")]).into_bytes();
        assert_eq!(Record::open(whole.clone()).unwrap().get("residues"), "17 4");
        for place in 0..whole.len() {
            assert!(Record::open(whole[..place].to_vec()).is_none(), "cut at {place}");
            for bit in 0..8 {
                let mut flipped = whole.clone();
                flipped[place] ^= 1 << bit;
                assert!(Record::open(flipped).is_none(), "bit {bit} of byte {place}");
            }
        }
    }
}

//! A plain packer, as a baseline: it covers the first open cell in every way, on one thread.
//!
//! Each line of its input is a kind of piece: the number of copies, and then each place where it
//! may lie, as cells joined by commas. The copies must add up to the board. It prints the number of
//! fixed packings, and stops at as many as its argument says.

struct Search {
    /// By their first cell: the kind, and the cells.
    places: Vec<Vec<(usize, Vec<usize>)>>,
    limit: u64,
}

impl Search {
    fn count(&self, from: usize, is_full: &mut [bool], left: &mut [usize], found: &mut u64) {
        let Some(first) = (from..is_full.len()).find(|&cell| !is_full[cell]) else {
            return *found += 1;
        };
        for (kind, cells) in &self.places[first] {
            if left[*kind] > 0 && *found < self.limit && cells.iter().all(|&it| !is_full[it]) {
                left[*kind] -= 1;
                cells.iter().for_each(|&cell| is_full[cell] = true);
                self.count(first + 1, is_full, left, found);
                cells.iter().for_each(|&cell| is_full[cell] = false);
                left[*kind] += 1;
            }
        }
    }
}

fn main() {
    let limit = std::env::args().nth(1).map_or(u64::MAX, |limit| limit.parse().unwrap());
    let (mut search, mut left) = (Search { places: Vec::new(), limit }, Vec::new());
    for (kind, line) in std::io::stdin().lines().map(Result::unwrap).enumerate() {
        let mut words = line.split(' ');
        left.push(words.next().unwrap().parse().unwrap());
        for word in words {
            let cells: Vec<usize> = word.split(',').map(|cell| cell.parse().unwrap()).collect();
            let size = search.places.len().max(cells[cells.len() - 1] + 1);
            search.places.resize(size, Vec::new());
            search.places[cells[0]].push((kind, cells));
        }
    }
    let mut found = 0;
    search.count(0, &mut vec![false; search.places.len()], &mut left, &mut found);
    println!("{found}");
}

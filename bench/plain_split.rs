//! The plain way to count the splits of a rectangle, as a baseline: grow every piece that holds a
//! corner, and meet every tiling by it. `plain_split ROWS COLUMNS PIECES` prints the fixed count.

type Cell = (i32, i32);

struct Board {
    rows: i32,
    columns: i32,
    is_full: Vec<bool>,
}

impl Board {
    fn place(&self, (r, c): Cell) -> Option<usize> {
        let is_inside = (0..self.rows).contains(&r) && (0..self.columns).contains(&c);
        is_inside.then(|| (r * self.columns + c) as usize)
    }

    /// The first copy lies as the first shape does.
    fn tilings(&mut self, shapes: &[Vec<Cell>], from: usize) -> u64 {
        let Some(first) = (from..self.is_full.len()).find(|&at| !self.is_full[at]) else {
            return 1;
        };
        let (top, left) = (first as i32 / self.columns, first as i32 % self.columns);
        let mut ways = 0;
        for shape in &shapes[..if first == 0 { 1 } else { shapes.len() }] {
            let cells = || shape.iter().map(|(r, c)| (top + r, left + c));
            if cells().all(|cell| self.place(cell).is_some_and(|at| !self.is_full[at])) {
                self.toggle(cells());
                ways += self.tilings(shapes, first);
                self.toggle(cells());
            }
        }
        ways
    }

    fn toggle(&mut self, cells: impl Iterator<Item = Cell>) {
        cells.for_each(|(r, c)| self.is_full[(r * self.columns + c) as usize] ^= true);
    }

    fn grow(
        &mut self,
        piece: &mut Vec<Cell>,
        touched: &mut Vec<Cell>,
        from: usize,
        size: usize,
    ) -> u64 {
        if piece.len() == size {
            return self.tilings(&shapes(piece), 0);
        }
        let (mut ways, length) = (0, touched.len());
        for place in from..length {
            let (r, c) = touched[place];
            for near in [(r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)] {
                if self.place(near).is_some() && !touched.contains(&near) {
                    touched.push(near);
                }
            }
            piece.push((r, c));
            ways += self.grow(piece, touched, place + 1, size);
            piece.pop();
            touched.truncate(length);
        }
        ways
    }
}

fn shapes(piece: &[Cell]) -> Vec<Vec<Cell>> {
    let mut all = Vec::new();
    for motion in 0..8 {
        let sign = |bit: i32| 1 - 2 * (motion >> bit & 1);
        let turn = |&(r, c): &Cell| if motion < 4 { (r, c) } else { (c, r) };
        let mut cells: Vec<Cell> =
            piece.iter().map(turn).map(|(r, c)| (sign(0) * r, sign(1) * c)).collect();
        cells.sort_unstable();
        let (top, left) = cells[0];
        cells.iter_mut().for_each(|cell| *cell = (cell.0 - top, cell.1 - left));
        if !all.contains(&cells) {
            all.push(cells);
        }
    }
    all
}

fn main() {
    let numbers: Vec<i32> = std::env::args().skip(1).filter_map(|it| it.parse().ok()).collect();
    let [rows, columns, pieces] = numbers[..] else { panic!("give the rows, columns and pieces") };
    let mut board = Board { rows, columns, is_full: vec![false; (rows * columns) as usize] };
    let size = (rows * columns / pieces) as usize;
    println!("{}", board.grow(&mut Vec::new(), &mut vec![(0, 0)], 0, size));
}

//! What the symbols of a board mean, once the settings have said what its blanks are.

use crate::grid::{Board, Square, Squares};
use crate::read::forms::Table;
use crate::read::options::{Blank, Form, ReadOptions};
use crate::read::symbols::{
    is_blank, is_cross, is_dark, is_filler, is_light, is_number, is_solid, is_yes_and_no,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Hole,
    Cell,
    Mark,
}

/// The symbols of a table, by what people commonly mean by them.
pub struct Kinds<'t, 'a> {
    pub table: &'t Table<'a>,
    is_packing: bool,
    /// Whether every number is a mark, even a 0.
    has_sums: bool,
    /// Those that may be no cell: dots, zeros and empty fields, the `O` beside an `X`, and the `X`
    /// among numbers. There are only a few.
    pub blanks: Vec<&'t str>,
    pub others: Vec<&'t str>,
    pub solid: Option<&'t str>,
}

/// The role of each symbol of a table.
pub struct Key {
    pub roles: Vec<Role>,
    /// Whether dark and light squares are the colours `b` and `w`.
    pub has_shades: bool,
}

impl<'t, 'a> Kinds<'t, 'a> {
    pub fn of(
        table: &'t Table<'a>,
        &ReadOptions { is_packing, has_sums, .. }: &ReadOptions,
    ) -> Self {
        let solid = table.texts().filter(|it| is_solid(it)).min_by_key(|&it| it != "#");
        let mut kinds =
            Kinds { table, is_packing, has_sums, blanks: Vec::new(), others: Vec::new(), solid };
        let pair = <[&str; 2]>::try_from(Vec::from_iter(table.texts().take(3))).ok();
        let is_zero_a_mark = match (solid, pair) {
            _ if has_sums => true,
            (Some("#"), _) => table.texts().any(|it| it == "." || (it != "0" && is_number(it))),
            (_, Some([a, b])) => is_packing && kinds.alternate(|it| it == a, |it| it == b),
            _ => false,
        };
        let are_numbers = table.texts().all(|it| is_number(it) || is_cross(it))
            && table.texts().any(|it| is_number(it) && !matches!(it, "0" | "1"));
        let is_no =
            |no: &str| pair.is_some_and(|pair| pair.iter().any(|yes| is_yes_and_no(yes, no)));
        (kinds.blanks, kinds.others) = table.texts().partition(|&it| {
            is_blank(it)
                || (it == "0" && !is_zero_a_mark)
                || is_no(it)
                || (are_numbers && is_cross(it))
        });
        kinds
    }

    pub fn shape(&self, is_cell: impl Fn(&str) -> bool) -> Squares<()> {
        self.table.map(|symbol| is_cell(symbol).then_some(()))
    }

    /// Whether each kind comes more than once, and never beside itself. Neither could then be the
    /// cells of a shape.
    pub fn alternate(&self, first: impl Fn(&str) -> bool, second: impl Fn(&str) -> bool) -> bool {
        [self.shape(first), self.shape(second)].iter().all(|shape| {
            let parts = shape.parts(|_, _| true).1;
            parts > 1 && parts == shape.iter().count()
        })
    }

    pub fn is_chessboard(&self) -> bool {
        self.table.texts().any(is_dark) && self.alternate(is_dark, is_light)
    }

    /// Whether the cells are numbered 1, 2, 3 in reading order.
    pub fn is_numbered(&self) -> bool {
        let is_named = |text: &str| !is_cross(text) && !self.blanks.contains(&text);
        let mut named = self.table.symbols.iter().filter(|it| is_named(&it.text)).zip(1..);
        let starts_at_zero = self.table.symbols[0].text == "0" && self.table.symbols[0].tally == 1;
        let numbers = self.shape(is_number).cropped();
        // Numbers along one edge, or among more crosses than cells, are not the board.
        !self.has_sums
            && self.others.len() > 3
            && numbers.rows.min(numbers.columns) > 1
            && numbers.iter().count() > self.shape(is_cross).iter().count()
            && !starts_at_zero
            && named.all(|(it, number): (_, usize)| it.tally == 1 && it.text.parse() == Ok(number))
    }

    /// Whether all that is not blank is one symbol, such as `x` or `1`.
    pub fn is_filled(&self) -> bool {
        !self.has_sums
            && self.others.iter().all(|it| is_filler(it) && it.eq_ignore_ascii_case(self.others[0]))
    }

    pub fn key(&self, settings: &ReadOptions) -> Key {
        let (are_cells, table) = (settings.blank == Some(Blank::Cell), self.table);
        let has_shades =
            (!settings.settles_symbols() && table.form != Form::Plain && self.is_chessboard())
                || (self.is_packing
                    && are_cells
                    && table.texts().any(is_dark)
                    && table.texts().any(is_light));
        let is_numbered = !are_cells && settings.cell.is_none() && self.is_numbered();
        // On a packing's board, a lone letter is still a colour.
        let is_one_symbol =
            !are_cells && (self.is_filled() || (self.others.len() == 1 && !self.is_packing));
        let is_pair = table.symbols.len() == 2 && !are_cells;
        let role = |symbol: &str| match settings.cell.as_deref() {
            _ if table.form == Form::Plain => match symbol {
                "#" => Role::Cell,
                "." => Role::Hole,
                _ => Role::Mark,
            },
            _ if self.has_sums && is_number(symbol) => Role::Mark,
            _ if has_shades && (is_dark(symbol) || is_light(symbol)) => Role::Mark,
            Some(cell) if cell == symbol => Role::Cell,
            Some(_) if is_pair => Role::Hole,
            _ if self.blanks.contains(&symbol) && (!are_cells || has_shades) => Role::Hole,
            _ if self.blanks.contains(&symbol) => self.role_as_cell(symbol),
            _ if is_numbered && is_cross(symbol) => Role::Hole,
            _ if is_numbered && !self.is_packing => Role::Cell,
            None if is_solid(symbol) || is_one_symbol => Role::Cell,
            None if is_pair
                && settings.blank.is_some()
                && self.solid.is_some()
                && !symbol.contains(char::is_alphanumeric) =>
            {
                Role::Hole
            }
            _ => Role::Mark,
        };
        Key { roles: table.texts().map(role).collect(), has_shades }
    }

    fn role_as_cell(&self, blank: &str) -> Role {
        match blank {
            // Beside another blank, these are the true holes.
            "" if self.blanks.len() > 1
                && self.table.regions.as_ref().is_none_or(|it| it.is_ruled()) =>
            {
                Role::Hole
            }
            "0" if self.solid.is_none() => Role::Cell,
            _ if is_blank(blank) => Role::Cell,
            _ => Role::Mark,
        }
    }
}

impl Key {
    pub fn board(&self, table: &Table) -> Board {
        let mut roles = self.roles.iter();
        let cells = table.map(|symbol| match roles.next()? {
            Role::Hole => None,
            Role::Cell => Some(None),
            Role::Mark => Some(Some(if self.has_shades { colour(symbol) } else { symbol })),
        });
        let (board, (top, left)) = (Board::labelled(&cells), cells.corner());
        let Some(regions) = table.regions.as_ref().filter(|it| !it.walls.is_empty()) else {
            return board;
        };
        let typed = |(r, c): Square| ((r as i32 + top) as usize, (c as i32 + left) as usize);
        board.cut_where(|a, b| regions.wall(typed(a), typed(b)).is_some())
    }

    /// Whether the board starts further down or further right than its picture does.
    pub fn has_margins(&self, table: &Table) -> bool {
        table
            .squares
            .map(|_, symbol| (self.roles[symbol as usize] != Role::Hole).then_some(()))
            .corner()
            != (0, 0)
    }

    pub fn symbols<'t>(&self, table: &'t Table, role: Role) -> impl Iterator<Item = &'t str> {
        table.texts().zip(&self.roles).filter(move |it| *it.1 == role).map(|it| it.0)
    }
}

/// The usual name of a chessboard's colour, for a dark or a light square.
pub fn colour(symbol: &str) -> &str {
    match symbol {
        _ if is_dark(symbol) => "b",
        _ if is_light(symbol) => "w",
        _ => symbol,
    }
}

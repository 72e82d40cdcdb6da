//! Drawings with walls between the pieces.

use super::{Candidate, is_tidy};
use crate::grid::Dissection;
use crate::read::forms::Table;
use crate::read::symbols::{is_cross, is_shading};

pub fn candidates(table: &Table, is_exact: bool) -> Vec<Candidate> {
    let Some(regions) = &table.regions else { return Vec::new() };
    let count = regions.sizes.len();
    let (mut is_hole, mut is_named) = (vec![false; count], vec![false; count]);
    for (square, region) in regions.of.iter() {
        let text = table.text(square).unwrap_or_default();
        is_hole[region as usize] |= is_shading(text);
        is_named[region as usize] |= text.contains(char::is_alphanumeric) && !is_cross(text);
    }
    let without = |is_hole: &[bool]| {
        Dissection::unnamed(regions.of.map(|_, it| (!is_hole[it as usize]).then_some(it)), count)
    };
    let typed = without(&is_hole);
    if regions.has_bold_walls() {
        let (pieces, count) =
            typed.squares.parts(|a, b| regions.wall(a, b).is_none_or(|it| !it.is_bold()));
        return vec![
            Candidate::new(Dissection::unnamed(pieces, count))
                .meaning("the bold walls are taken for the cuts"),
        ];
    }
    if is_exact
        || is_hole.contains(&true)
        || regions.sizes.iter().all(|&size| size == regions.sizes[0])
    {
        return vec![Candidate::new(typed)];
    }
    // With nothing shaded, an inner region that is unlike the pieces may be a hole.
    let inland = regions.inland();
    let is_odd = |region: usize| {
        inland[region] && !is_named[region] && regions.sizes[region] != regions.sizes[0]
    };
    let centre =
        regions.of.centre().and_then(|centre| regions.of.get(centre)).map(|it| it as usize);
    if let Some(centre) = centre.filter(|&centre| regions.sizes[centre] == 1 && !is_named[centre]) {
        is_hole[centre] = true;
        return vec![
            Candidate::new(without(&is_hole))
                .meaning("the lone central square is taken for a hole"),
        ];
    }
    let rest = without(&Vec::from_iter((0..count).map(is_odd)));
    match is_tidy(&rest) {
        true => vec![
            Candidate::new(rest)
                .meaning("the inner walls enclose a hole, which # inside it would show"),
            Candidate::new(typed)
                .meaning("they enclose a piece, which a letter inside it would show"),
        ],
        false => vec![Candidate::new(typed)],
    }
}

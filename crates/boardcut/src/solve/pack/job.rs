//! A puzzle that is ready to be searched along one heading.

use super::group::{Group, Opening};
use super::model::Model;
use crate::grid::Copies;
use crate::search::{Budget, Control, Flow, Memo};
use crate::solve::base::Heading;
use crate::solve::cover::crew::{self, Gait};
use crate::solve::cover::{Cover, Stock};

/// The most memory for remembered states.
const MEMO_BYTES: u64 = 1 << 30;

/// The ways to search for every packing. `cover` describes the first three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    Walk,
    Batches,
    Graph,
    Skyline,
}

#[cfg(test)]
impl Engine {
    pub const ALL: [Engine; 4] = [Engine::Walk, Engine::Batches, Engine::Graph, Engine::Skyline];
}

pub struct Job<'a> {
    pub model: Model<'a>,
    pub stock: Stock,
    pub group: Group,
    pub openings: Vec<Opening>,
}

pub fn memo_bytes(control: &Control) -> usize {
    (control.memory / 2).min(MEMO_BYTES) as usize
}

/// Whether so many pieces repeat that a search will often reach one state in several ways.
fn is_repetitive(cover: &Cover, stock: &Stock) -> bool {
    let repeats =
        stock.rations.iter().filter(|it| it.copies.most > 1).map(|it| it.copies.most * it.size);
    stock.has_code() && 3 * repeats.sum::<usize>() >= cover.area
}

impl<'a> Job<'a> {
    /// `None` if the compulsory pieces are too many.
    pub fn new(model: Model<'a>, budget: &Budget) -> Flow<Option<Self>> {
        let Some(stock) = Stock::new(&model.cover, &model.cover.copies()) else { return Ok(None) };
        // Where states recur, remembering them saves more than an opening would.
        let (group, is_repetitive) =
            (Group::new(&model, budget)?, is_repetitive(&model.cover, &stock));
        let is_single = |kind| !is_repetitive && stock.copies(kind) == Copies::ONE;
        let openings = group.openings(&model.cover, is_single, budget)?;
        Ok(Some(Job { model, stock, group, openings }))
    }

    /// The same puzzle along another heading.
    pub fn turned(&self, heading: Heading, budget: &Budget) -> Flow<Option<Self>> {
        Job::new(Model::new(self.model.puzzle, self.model.turning, heading, budget)?, budget)
    }

    pub fn task(&self) -> (&Cover, &Stock) {
        (&self.model.cover, &self.stock)
    }

    pub fn is_repetitive(&self) -> bool {
        is_repetitive(&self.model.cover, &self.stock)
    }

    /// Whether some kind soon runs out, while another never does. A walk knows its stock exactly,
    /// so it may then meet far fewer fronts than a graph links.
    pub fn has_scarce_kind(&self) -> bool {
        let shares = || self.stock.rations.iter().map(|it| it.copies.most * it.size);
        let area = self.model.cover.area;
        shares().any(|cells| 4 * cells < area) && shares().any(|cells| 2 * cells > area)
    }

    /// Whether the puzzle has every symmetry of its outline.
    pub fn has_plain_symmetry(&self) -> bool {
        self.group.actions.len() == self.model.puzzle.board.plain().isometries().len()
    }

    pub fn starts(&self) -> Vec<crew::Start> {
        self.openings.iter().map(|it| (it.placement, it.spread.len())).collect()
    }

    /// For any engine but the skyline. The stock is the job's own, or a lesser one.
    pub fn gait(&self, engine: Engine, stock: &Stock, control: &Control) -> Gait<'_> {
        match engine {
            Engine::Batches => Gait::quickest(&self.model.cover, stock),
            _ => Gait::Walk(
                self.is_repetitive().then(|| Memo::new(memo_bytes(control), control.threads)),
            ),
        }
    }
}

//! What every search for a puzzle has to hand.

use super::brief::Brief;
use super::variety::Variety;
use crate::search::Control;
use crate::solve::base::Chance;

pub struct Desk<'a> {
    pub brief: &'a Brief,
    pub variety: &'a Variety,
    pub chance: &'a mut Chance,
    pub control: &'a Control<'a>,
}

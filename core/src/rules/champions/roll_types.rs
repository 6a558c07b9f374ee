//! C7: the rolls that a modifier can change.

use alloc::vec::Vec;

use super::{
    Champions, D100,
    schema::{BREAK, BreakCheck, CHALLENGE, CLASH, DUEL},
};
use crate::{
    battle::{Resolution, RollType},
    schema::{Role, SheetKind},
};

pub(super) fn list_roll_types(setup: &Champions, roller: Option<&SheetKind>) -> Vec<RollType> {
    let create = |purpose, resolution| RollType::new(purpose, D100.sides(), resolution);
    let mut rolls = alloc::vec![create(&DUEL, Resolution::Opposed)];
    if roller.is_none_or(|kind| kind.role == Role::Unit) {
        let break_resolution = match setup.break_check {
            BreakCheck::Opposed => Resolution::Opposed,
            BreakCheck::RollUnder => Resolution::Test,
        };
        rolls.extend([create(&CLASH, Resolution::Opposed), create(&BREAK, break_resolution)]);
    }
    if roller.is_none_or(|kind| kind.role == Role::Follower) {
        rolls.push(create(&CHALLENGE, Resolution::Test));
    }
    rolls
}

//! C7: the rolls that a modifier can change.

use alloc::vec::Vec;

use super::{
    Tactics,
    schema::{ATTACK, AWARENESS, COMMAND, DEFENCE, DESERTION, INITIATIVE, SIEGE, STEALTH},
};
use crate::{
    battle::{Resolution, RollType},
    schema::{Role, SheetKind},
};

pub(super) fn list_roll_types(setup: &Tactics, roller: Option<&SheetKind>) -> Vec<RollType> {
    let create = |purpose, resolution| RollType::new(purpose, setup.die.sides(), resolution);
    let mut rolls = Vec::new();
    if roller.is_none_or(|kind| kind.role == Role::Unit) {
        rolls.extend([
            // A pursuer's attack is opposed too: its target is the defence roll of the unit that retreats (T11).
            create(&ATTACK, Resolution::Opposed),
            create(&DEFENCE, Resolution::Opposed),
            create(&STEALTH.term, Resolution::Total),
            create(&AWARENESS.term, Resolution::Test),
            create(&SIEGE, Resolution::Test),
            create(&DESERTION, Resolution::Opposed).in_aftermath(),
        ]);
    }
    if roller.is_none_or(|kind| kind.role == Role::Character) {
        rolls.extend([create(&INITIATIVE, Resolution::Opposed), create(&COMMAND, Resolution::Opposed).in_aftermath()]);
    }
    rolls
}

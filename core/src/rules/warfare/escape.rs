//! S6, S24: units and teams that get away under the goal `escape`.

use super::{
    schema::Condition,
    sets::Set,
    setup::Warfare,
    state::{Phase, State},
};
use crate::util::{Id, Team};

impl Warfare {
    /// Whether `unit` left the field unrouted under the goal `escape`. Yielding at a parley is no escape.
    pub(super) fn has_unit_escaped(&self, state: &State, unit: Id) -> bool {
        self[self[unit].side].can_escape
            && state[unit].condition == Condition::Withdrawn
            && state.phase != Phase::Peace
            && !state.sets.has(Set::Merged, unit)
    }

    /// Whether `team` has no unit on the field, and at least half of its units have escaped.
    #[inline(always)]
    pub(super) fn has_team_escaped(&self, state: &State, team: Team) -> bool {
        self.armies.iter().any(|army| army.can_escape) && self.has_half_escaped(state, team)
    }

    #[cold]
    fn has_half_escaped(&self, state: &State, team: Team) -> bool {
        let (mut unit_count, mut escaped_count) = (0, 0);
        for &unit in self.armies.iter().filter(|army| army.team == team).flat_map(|army| &army.units) {
            if state[unit].is_fielded() {
                return false;
            }
            unit_count += usize::from(!state.sets.has(Set::Merged, unit));
            escaped_count += usize::from(self.has_unit_escaped(state, unit));
        }
        escaped_count > 0 && 2 * escaped_count >= unit_count
    }

    /// Whether every enemy of `team` has escaped, so that it has nobody to claim a victory over.
    #[inline(always)]
    pub(super) fn have_enemies_escaped(&self, state: &State, team: Team) -> bool {
        self.armies.iter().all(|army| army.team == team || self.has_team_escaped(state, army.team))
    }
}

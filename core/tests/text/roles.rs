//! What each line was read as, and rewriting a line to be read as something else.

use bannerfall_core::text::{self, LineRole};

use crate::properties::muster_of;

const UNIT: LineRole = LineRole::Sheet("Unit");
const COMMANDER: LineRole = LineRole::Sheet("Commander");
const POST: &str = "**The ford**
Weather: fog
Lord Edric Marrow - Warfare 4

Reed Watch - Veteran Infantry
Fighting 4
We march at dawn.
Marsh Cavalry
Vs.
Harbour Guard - Green Infantry";

/// Rewrites the second line of a battle under `rules`, and checks that it is then read in `role`.
fn rewrite(rules: &str, line: &str, role: LineRole) -> String {
    let post = format!("Unit: Guard\n{line}\nUnit: Scouts 1\nRules: {rules}");
    let rewritten = text::rewrite_line(&post, rules, 2, role).unwrap();
    assert_eq!(text::read(&rewritten, None).roles[1], (2, role), "{rewritten}");
    rewritten.lines().nth(1).unwrap().into()
}

#[test]
fn each_line_has_a_role_even_with_errors() {
    use LineRole::{Ignored, Setting, Side, Stats, Unread};
    let reading = text::read(POST, None);
    let (numbers, roles): (Vec<_>, Vec<_>) = reading.roles.into_iter().unzip();
    assert_eq!(numbers, [1, 2, 3, 5, 6, 7, 8, 9, 10]);
    assert_eq!(roles, [Setting, Setting, COMMANDER, UNIT, Stats, Ignored, Unread, Side, UNIT]);
    assert_eq!(reading.rules, "warfare");
}

#[test]
fn a_rewritten_line_is_canonical_and_has_the_chosen_role() {
    assert_eq!(rewrite("tactics", "**Lord Hob** (tactics +2)", UNIT), "Unit: Lord Hob - Tactics 2");
    assert_eq!(rewrite("tactics", "Sappers: Tactics 3", COMMANDER), "Commander: Sappers - Tactics 3");
    assert_eq!(rewrite("tactics", "Drill - fighting 3", LineRole::Stats), "Stats: Fighting 3");
    assert_eq!(rewrite("tactics", "the river folk", LineRole::Side), "Side: the river folk");
    assert_eq!(rewrite("tactics", "Wardogs", UNIT), "Unit: Wardogs");
    assert_eq!(rewrite("warfare", "* cavalry", UNIT), "Unit: cavalry - Cavalry");
    assert_eq!(rewrite("tactics", "I bring Fighting 3!", LineRole::Ignored), "// I bring Fighting 3!");
    assert_eq!(rewrite("tactics", "// Bows - Stealth 2", UNIT), "Unit: Bows - Stealth 2");
}

#[test]
fn a_rewrite_keeps_stats_that_the_new_kind_does_not_use() {
    assert_eq!(rewrite("tactics", "Hob - Tactics 2, Fighting 3", COMMANDER), "Commander: Hob - Fighting 3, Tactics 2");
}

#[test]
fn a_line_with_no_stats_cannot_be_stats() {
    assert_eq!(text::rewrite_line(POST, "warfare", 7, LineRole::Stats), None);
    assert_eq!(text::rewrite_line(POST, "warfare", 11, LineRole::Ignored), None);
}

#[test]
fn ignoring_the_doubtful_line_gives_the_battle() {
    assert_eq!(muster_of(&text::rewrite_line(POST, "warfare", 8, LineRole::Ignored).unwrap()).sheets.len(), 3);
}

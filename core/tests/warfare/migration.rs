//! Records of format 1 keep the behaviour that they were made with.

use bannerfall_core::{
    battle::{Entry, Record, Ruling},
    rules,
};

use crate::table::{muster, record};

const ARMIES: &str = "Rules: Warfare\nPikes - Infantry\nVs.\nSpears - Infantry";

fn list_migrated_rules(record: Record) -> Vec<String> {
    rules::migrate_muster(&Record { format: 1, ..record }).house_rules.iter().map(|(key, _)| key.to_string()).collect()
}

#[test]
fn a_format_1_record_gets_only_the_house_rules_that_matter_to_it() {
    assert!(list_migrated_rules(record(ARMIES, 0)).is_empty());
    for (suffix, expected) in [
        (", Ladders", "siege-gear"),
        (", Hiding", "hidden-units"),
        ("\nGoal: escape", "escaping-units"),
        ("\nVs.\nAxes - Infantry\nMap: open field", "auto-deployment"),
    ] {
        assert_eq!(list_migrated_rules(record(&format!("{ARMIES}{suffix}"), 0)), [expected]);
    }
}

#[test]
fn reinforcements_count_towards_a_migration() {
    let mut record = record(&format!("{ARMIES}\nMap: castle"), 0);
    record.entries.push(Entry::Ruling(Ruling::Reinforce(muster(&format!("{ARMIES}, Ladders")).sheets)));
    assert_eq!(rules::migrate_muster(&Record { format: 1, ..record.clone() }).sheets, record.muster.sheets);
    assert_eq!(list_migrated_rules(record), ["siege-gear"]);
}

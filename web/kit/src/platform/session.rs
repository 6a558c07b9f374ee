//! Session storage: values that belong to one browser tab and survive its reloads.

use leptos::prelude::window;

use super::storage::PREFIX;

/// The text under `key`, or `None` if there is none or storage is blocked.
pub fn read(key: &str) -> Option<String> {
    window().session_storage().ok()??.get_item(&[PREFIX, key].concat()).ok()?
}

/// Stores `text` under `key`. If storage is blocked, the value is not kept.
pub fn write(key: &str, text: &str) {
    if let Ok(Some(storage)) = window().session_storage() {
        let _ = storage.set_item(&[PREFIX, key].concat(), text);
    }
}

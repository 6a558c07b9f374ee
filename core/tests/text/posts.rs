//! Posts in many styles. In each file under `posts/`, `%%` and a name begin a post, and `==` what it is read as.
//! The posts are invented, and their readings model-labelled.

use bannerfall_core::text;

const FILES: [&str; 5] = [
    include_str!("posts/champions.txt"),
    include_str!("posts/tactics.txt"),
    include_str!("posts/realm.txt"),
    include_str!("posts/warfare.txt"),
    include_str!("posts/sheets.txt"),
];

pub struct Post {
    pub name: &'static str,
    pub text: &'static str,
    /// The canonical text and the numbers of the noted lines, or else the errors.
    pub expected: &'static str,
}

pub fn list_posts() -> impl Iterator<Item = Post> {
    FILES.into_iter().flat_map(|file| file.split("%% ").skip(1)).map(|entry| {
        let (name, entry) = entry.split_once('\n').unwrap();
        let (text, expected) = entry.split_once("\n==\n").unwrap();
        Post { name, text, expected }
    })
}

fn describe_reading(post: &str) -> String {
    let reading = text::read(post, None);
    let Some(muster) = reading.muster else { return reading.errors.iter().map(|error| format!("{error}\n")).collect() };
    let noted: Vec<usize> = reading.notes.iter().map(|note| note.line).collect();
    text::write(&muster) + &if noted.is_empty() { String::new() } else { format!("notes on {noted:?}\n") }
}

#[test]
fn each_post_is_read_as_expected() {
    list_posts().for_each(|post| assert_eq!(describe_reading(post.text), post.expected, "{}", post.name));
}

#[test]
fn a_byte_order_mark_crlf_and_non_breaking_spaces_change_nothing() {
    for post in list_posts() {
        let from_windows = format!("\u{feff}{}", post.text.replace('\n', " \r\n").replace(' ', "\u{a0}"));
        assert_eq!(describe_reading(&from_windows), post.expected, "{}", post.name);
    }
}

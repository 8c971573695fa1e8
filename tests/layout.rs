//! The service's folders import one way, with no circle.

use std::{fs, path::Path};

/// Each module may import only those after it.
const ORDER: &[&str] = &[
    "server",
    "config",
    "accounts",
    "tournaments",
    "matchmaking",
    "webhooks",
    "puzzles",
    "analysis",
    "files",
    "games",
    "stats",
    "players",
    "http",
    "events",
    "jobs",
    "shares",
    "db",
    "clock",
    "digest",
];

fn source_under(path: &Path) -> std::io::Result<String> {
    if path.is_file() {
        return fs::read_to_string(path);
    }
    fs::read_dir(path)?.map(|entry| source_under(&entry?.path())).collect()
}

/// The first word of each path that starts at `crate::`, in a braced list or not.
fn imports(source: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts_a_path = true;
        for token in rest.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let word = token.trim_end_matches(|c: char| !c.is_alphanumeric());
            if starts_a_path && !word.is_empty() {
                found.push(word);
                starts_a_path = false;
            }
            match token.chars().last() {
                Some('{') => depth += 1,
                Some('}') => depth -= 1,
                Some(',') if depth == 1 => starts_a_path = true,
                _ => {}
            }
            if depth == 0 {
                break;
            }
        }
    }
    found
}

#[test]
fn imports_are_found_in_every_form() {
    let source = "use crate::{\n a::{b, c},\n d, e::f};\nuse crate::g::{h, i}; x(crate::j::k(), l)";
    assert_eq!(imports(source), ["a", "d", "e", "g", "j"]);
}

#[test]
fn imports_point_down_the_list() -> std::io::Result<()> {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src"))? {
        let path = entry?.path();
        let module = path.file_stem().unwrap_or_default().to_string_lossy();
        if matches!(&*module, "lib" | "main") {
            continue;
        }
        let place = ORDER.iter().position(|&known| known == module);
        let allowed = &ORDER[place.unwrap_or_else(|| panic!("{module} has no place in ORDER"))..];
        for import in imports(&source_under(&path)?) {
            assert!(allowed.contains(&import), "{module} imports {import}, which stands above it");
        }
    }
    Ok(())
}

//! RenLib's libraries, and .pos files.

use super::*;

fn library(nodes: &[u8]) -> Vec<u8> {
    [samples::RENLIB_HEADER, nodes].concat()
}

#[test]
fn a_library_is_renju_on_15_with_or_without_a_root() {
    for nodes in [&b"\x78\x00\x01\x00\xEF\x40"[..], b"\x00\x00\x78\x00\x01\x14\xEF\x40"] {
        let reading = open(library(nodes));
        assert_eq!(reading.record.position, position(Rule::Renju, 15, "h8 a15 o1"));
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn the_first_line_is_read_and_the_others_are_pointed_out() {
    let reading = open(library(b"\x78\x00\x68\x80\x58\x40\x69\x00\x5A\x40"));
    assert_eq!(moves(&reading), "h8 h9 h10");
    warns(&reading, "more lines");
}

#[test]
fn comments_and_labels_are_not_moves() {
    for first in [
        &b"\x78\x08abc\0"[..],
        b"\x78\x08ab\0\0",
        b"\x78\x20abc\xE4",
        b"\x78\x01\x00\x00",
        b"\x78\x09\x00\x01abc\0A\0",
        b"\x78\x00\x11\xC3\x00\x01A\0",
        b"\x78\x00\x11\x02",
    ] {
        let reading = open(library(&[first, b"\x68\x40"].concat()));
        assert_eq!(moves(&reading), "h8 h9", "{}", first.escape_ascii());
    }
    assert_eq!(moves(&open(library(b"\x78\x00\x11\x42"))), "h8");
}

#[test]
fn a_broken_library_is_refused() {
    for nodes in [&b""[..], b"\x78", b"\x78\x00", b"\x78\x48ab", b"\x78\x41"] {
        refused(library(nodes), &["cut short"]);
    }
    refused(&samples::RENLIB_HEADER[..10], &["cut short"]);
    refused(library(b"\x78\x00\x78\x00\x68\x40"), &["move 2", "already holds"]);
    refused(library(b"\x70\x00\x68\x40"), &["move 1", "off the board"]);
}

#[test]
fn a_pos_file_counts_from_the_top_left() {
    let reading = open([4, 112, 0, 14, 224]);
    assert_eq!(reading.record.position, position(Rule::Freestyle, 15, "h8 a15 o15 o1"));
    assert!(reading.warnings.is_empty());
    refused([3, 112, 225, 0], &["move 2", "off the board"]);
    refused([3, 112, 0], &["known format"]);
}

#[test]
fn a_text_with_the_shape_of_a_pos_file_is_text_if_it_can_be() {
    assert_eq!(moves(&open("\nh8 i9,j10\n")), "h8 i9 j10");
    let not_a_list = open("\npaqbRS^_`A");
    assert!(moves(&not_a_list).starts_with("h8 h9 i8"));
    warns(&not_a_list, "read as a .pos file");
}

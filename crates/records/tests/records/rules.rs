//! Files that point to their rule, or to another game, without stating it.

use super::*;

fn with(properties: &str) -> Reading {
    open(format!("(;SZ[15]{properties};B[hh];W[hg])"))
}

#[test]
fn a_title_event_or_comment_may_give_the_rule() {
    for (properties, rule) in [
        ("GM[5]GN[A-B(B) : RIF rule]", Rule::Renju),
        ("GN[Caro-Freeman(B) : Yamaguchi rule]", Rule::Renju),
        ("EV[World Renju Championship]", Rule::Renju),
        ("EV[全国连珠公开赛]", Rule::Renju),
        ("RU[Japanese]GC[Opening: Taraguchi-10]", Rule::Renju),
        ("C[Rules: caro]", Rule::Caro),
        ("EV[Renju club, standard gomoku]", Rule::Standard),
    ] {
        let reading = with(properties);
        assert_eq!(reading.record.position.rule(), rule, "{properties}");
        warns(&reading, &format!("so {rule} is used"));
    }
    let tagged = open("[Event \"Renju cup\"]\n1. h8 *");
    assert_eq!(tagged.record.position.rule(), Rule::Renju);
}

#[test]
fn a_name_is_not_a_rule_and_a_stated_rule_outranks_a_title() {
    for properties in
        ["GN[Sheriff-Caro]", "GN[Yamaguchi v Sakata]", "EV[Standard Bank cup]", "GN[RIF rule]RU[0]"]
    {
        let reading = with(properties);
        assert_eq!(reading.record.position.rule(), Rule::Freestyle, "{properties}");
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn a_hint_that_the_moves_break_is_dropped() {
    let reading = open("(;EV[Renju club];W[hh])");
    assert_eq!(reading.record.position.rule(), Rule::Freestyle);
    warns(&reading, "its moves break renju");
}

#[test]
fn a_renju_programs_file_with_no_rule_gets_a_warning() {
    warns(&with("AP[ZJRenju]"), "a renju program wrote it");
}

#[test]
fn a_game_of_go_is_pointed_out() {
    for file in [
        "(;GM[1]SZ[19]KM[6.5]RE[W+3.5];B[pd];W[dp])",
        "(;GM[1]SZ[9]KM[7];B[ee])",
        "(;SZ[13]RE[B+0.5];B[gg])",
        "(;GM[1]SZ[19]HA[2]AB[pd][dp];W[jj])",
        "(;GM[1]SZ[19];B[qd];W[dc])",
    ] {
        warns(&open(file), "looks like a game of go");
    }
    refused("(;GM[1]KM[6.5];B[aa];W[ab];B[aa];W[bb])", &["already holds", "game of go"]);
    for file in ["(;GM[1]SZ[19]KM[0];B[jj];W[ji])", "(;GM[5]KM[5.5];B[hh])", "(;RU[Renju]KM[6.5])"]
    {
        assert!(open(file).warnings.is_empty(), "{file}");
    }
}

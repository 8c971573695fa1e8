use super::*;

#[test]
fn a_gomocalc_link_is_a_list_of_moves() {
    for link in [
        "https://www.gomocalc.com/#/h8i9j10",
        "<http://gomocalc.com/?lang=en#/h8i9j10>\n",
        "gomocalc.com/#/H8I9J10",
    ] {
        assert_eq!(open(link), open("h8 i9 j10"), "{link}");
    }
}

#[test]
fn a_renju_portal_link_gives_each_column_and_then_its_row_from_the_top() {
    for query in ["mv=7776e0", "mvs=7776E0", "lang=ja&mv=7776e0&x=1", "mv=7776e0#/top"] {
        let reading = open(format!("https://v1.renjuportal.com/board/?{query}"));
        assert_eq!(reading.record.position, position(Rule::Renju, 15, "h8 h9 o15"));
        assert!(reading.warnings.is_empty());
    }
}

#[test]
fn another_site_may_mean_other_points() {
    warns(&open("https://example.org/?mv=7776"), "unknown site");
    warns(&open("https://example.org/gomocalc/#/h8"), "unknown site");
}

#[test]
fn a_link_without_moves_is_refused() {
    refused("https://example.org/game.sgf", &["nothing is fetched"]);
    refused("https://www.gomocalc.com/#/", &["no moves"]);
    refused("https://www.gomocalc.com/#/about", &["not a point"]);
    refused("https://www.gomocalc.com/#/h8i9\nj10", &["line 2", "one line"]);
    refused("https://renjuportal.com/board?mv=777", &["move 2", "hex"]);
    refused("https://renjuportal.com/board?mv=77é", &["move 2", "hex"]);
    refused("https://renjuportal.com/board?mv=f077", &["move 1", "off the board"]);
}

#[test]
fn a_link_above_an_sgf_game_is_only_prose() {
    assert_eq!(moves(&open("https://www.gomocalc.com/#/a1\n(;B[hh])")), "h8");
}

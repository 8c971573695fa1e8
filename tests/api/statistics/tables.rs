//! `Accept: text/csv`.

use super::beat;
use crate::harness::*;

#[tokio::test]
async fn names_stay_text_in_any_script() {
    let server = Server::start().await;
    for name in ["=1+1", "a,\"b\"", "五目"] {
        beat(&server, "Zoë", name).await;
    }
    let spreadsheet = server.header("accept", "text/csv");
    let table = spreadsheet.get("/players/Zoë/stats?by=opponent").await;
    assert_eq!(table.headers["content-type"], "text/csv; charset=utf-8");
    assert!(table.headers["vary"].to_str().unwrap().contains("Accept"));
    assert_eq!(
        table.text,
        "\u{feff}key,games,wins,losses,draws,mean_plies\r\n\
         '=1+1,1,1,0,0,0.00\r\n\
         \"a,\"\"b\"\"\",1,1,0,0,0.00\r\n\
         五目,1,1,0,0,0.00\r\n"
    );
    let board = spreadsheet.get("/players").await.text;
    assert_eq!(board.lines().nth(2), Some("'=1+1,1,0,1,0,,,,,"));
    spreadsheet.get("/players/Nobody/stats").await.refused(404, "player_not_found");
}

#[tokio::test]
async fn a_leaderboard_has_the_counts_and_the_rating_of_its_rule() {
    let server = Server::start().await;
    let (ana, ben) = (server.register("Ana").await, server.register("Ben").await);
    ana.win_against(&ben, json!({"rule": "renju", "rated": true})).await;
    ben.win_against(&ana, json!({})).await;
    assert_eq!(
        server.header("accept", "text/csv").get("/players?rule=renju").await.text,
        "\u{feff}name,games,wins,losses,draws,rating,deviation,provisional,best,rank\r\n\
         Ana,1,1,0,0,1662.31,290.32,true,1662.31,\r\n\
         Ben,1,0,1,0,1337.69,290.32,true,1337.69,\r\n"
    );
}

#[tokio::test]
async fn a_table_is_whole_unless_it_has_a_limit_and_then_links_to_the_rest() {
    let server = Server::start().await;
    for number in 0..25 {
        beat(&server, "Ana", &format!("Guest {number}")).await;
    }
    let spreadsheet = server.header("accept", "text/csv");
    for (path, query) in [("/players", "q=guest+"), ("/players/Ana/stats", "by=opponent")] {
        let rows = |table: &Reply| table.text.lines().skip(1).map(String::from).collect::<Vec<_>>();
        let whole = spreadsheet.get(&format!("{path}?{query}")).await;
        assert_eq!((rows(&whole).len(), whole.headers.get("link")), (25, None));

        let mut pages = Vec::new();
        let mut next = Some(format!("?{query}&limit=10"));
        while let Some(query) = next {
            let page = spreadsheet.get(&format!("{path}{query}")).await;
            pages.push(rows(&page));
            next = page.headers.get("link").map(|link| {
                link.to_str().unwrap()[1..].strip_suffix(r#">; rel="next""#).unwrap().to_owned()
            });
        }
        assert_eq!((pages.len(), pages.concat()), (3, rows(&whole)));
    }
}

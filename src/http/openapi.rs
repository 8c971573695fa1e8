//! Describes a route's error answers for the OpenAPI document.

use std::collections::BTreeMap;

use serde_json::json;
use utoipa::openapi::{ContentBuilder, Ref, RefOr, Response, ResponseBuilder};

use super::{ApiError, code::Code, problem::MEDIA_TYPE};

/// By status.
pub type Responses = BTreeMap<String, RefOr<Response>>;

/// An answer for each status among the codes, which lists those that have it.
pub fn problems(groups: &[&[Code]]) -> Responses {
    let mut by_status = BTreeMap::<_, Vec<_>>::new();
    for code in groups.concat() {
        by_status.entry(code.status.as_str().to_owned()).or_default().push(code);
    }
    by_status.into_iter().map(|(status, codes)| (status, response(&codes))).collect()
}

fn response(codes: &[Code]) -> RefOr<Response> {
    let lines: Vec<_> =
        codes.iter().map(|code| format!("- `{}`: {}", code.name, code.meaning)).collect();
    let example = codes.first().map(|&code| json!(ApiError::new(code, code.meaning).problem()));
    let content =
        ContentBuilder::new().schema(Some(Ref::from_schema_name("Problem"))).example(example);
    ResponseBuilder::new().description(lines.join("\n")).content(MEDIA_TYPE, content.build()).into()
}

//! The lessons and the puzzles, which are downloaded when they are first needed.

use std::cell::Cell;

use hexloop_lessons::Course;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use super::{window, worker::release_file};

thread_local! {
    static COURSE: Cell<Option<&'static Course>> = const { Cell::new(None) };
}

pub fn downloaded() -> Option<&'static Course> {
    COURSE.get()
}

/// None if the download fails. The next call then tries again.
pub async fn download() -> Option<&'static Course> {
    if downloaded().is_none() {
        let response = JsFuture::from(window().fetch_with_str(&release_file("course.json"))).await.ok()?;
        let text = JsFuture::from(response.unchecked_into::<Response>().text().ok()?).await.ok()?;
        let course = Course::from_json(&text.as_string()?).ok()?;
        COURSE.set(Some(Box::leak(Box::new(course))));
    }
    downloaded()
}

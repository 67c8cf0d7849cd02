//! Saves a step or a run as a picture, which `web/pictures/` draws.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;

use crate::{
    Page,
    state::{Action, Notice},
};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = hexloopSavePicture, catch)]
    async fn save_picture(slides: &str, extension: &str) -> Result<(), JsValue>;
}

#[derive(Clone, Copy, PartialEq)]
pub enum PictureFormat {
    Png,
    Svg,
    Gif,
}

pub fn save(page: &Page, format: PictureFormat) {
    let (slides, extension) = match format {
        PictureFormat::Png => (page.picture(), "png"),
        PictureFormat::Svg => (page.picture(), "svg"),
        PictureFormat::Gif => (page.animation(), "gif"),
    };
    let Some(slides) = slides else { return };
    page.send(Action::Show(None));
    page.send(Action::Toast(Some("picture-drawing")));
    let page = page.clone();
    spawn_local(async move {
        match save_picture(&slides.to_json(), extension).await {
            Ok(()) => page.send(Action::Toast(Some("picture-saved"))),
            Err(_) => page.send(Action::Notify(Some(Notice::PictureFailed))),
        }
    });
}

//! The size of an element, as it changes.

use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};
use yew::prelude::*;

/// Width and height in pixels. None until the element has been laid out.
#[hook]
pub fn use_size(node: &NodeRef) -> Option<(u32, u32)> {
    let size = use_state_eq(|| None);
    let setter = size.setter();
    use_effect_with(node.clone(), move |node| {
        let watch = node.cast::<Element>().and_then(|element| {
            let measured = element.clone();
            let on_resize = Closure::<dyn Fn()>::new(move || {
                setter.set(Some((measured.client_width() as u32, measured.client_height() as u32)));
            });
            let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok()?;
            observer.observe(&element);
            Some((observer, on_resize))
        });
        move || {
            if let Some((observer, _)) = watch {
                observer.disconnect();
            }
        }
    });
    *size
}

//! Makes callbacks travel: each chip glides to its place from wherever it was a step ago.
//!
//! The DOM always holds the final state and only a transform is animated, so a flight can be cut short at any time.

use js_sys::{Array, JSON};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

use super::{find, find_all, number_attribute, prefers_reduced_motion};

#[wasm_bindgen]
extern "C" {
    type Animated;
    #[wasm_bindgen(method)]
    fn animate(this: &Animated, keyframes: &JsValue, options: &JsValue) -> Flight;

    type Flight;
    #[wasm_bindgen(method)]
    fn cancel(this: &Flight);
}

type Point = (f64, f64);

#[derive(Default)]
pub struct Travel {
    /// Where each task's chip was, from the corner of the loop's pane.
    places: Vec<(u32, Point)>,
    flights: Vec<Flight>,
}

impl Travel {
    /// Call after each render of the chips. With a duration, those that are new or have moved fly in.
    pub fn follow(&mut self, pane: &Element, duration_ms: Option<u32>) {
        for flight in self.flights.drain(..) {
            flight.cancel();
        }
        let corner = position(pane, (0.0, 0.0));
        let chips: Vec<_> = find_all("[data-travels]")
            .into_iter()
            .filter_map(|chip| Some((number_attribute(&chip, "data-travels")?, position(&chip, corner), chip)))
            .collect();
        if let Some(duration) = duration_ms.filter(|_| !prefers_reduced_motion()) {
            let source = find(".cm-current-line").map(|line| position(&line, corner));
            let starts: Vec<_> = chips.iter().map(|(task, _, chip)| self.start_of(*task, chip, source)).collect();
            // Present magnifies the page, and with it each transform.
            let scale = pane.get_bounding_client_rect().width()
                / f64::from(pane.unchecked_ref::<HtmlElement>().offset_width().max(1));
            for ((_, to, chip), from) in chips.iter().zip(starts) {
                let offset =
                    from.filter(|from| from != to).map(|from| ((from.0 - to.0) / scale, (from.1 - to.1) / scale));
                self.flights.extend(offset.and_then(|offset| fly(chip, offset, duration)));
            }
        }
        self.places = chips.into_iter().map(|(task, place, _)| (task, place)).collect();
    }

    /// A chip starts from its last place, or from the running line if that has just queued it.
    fn start_of(&self, task: u32, chip: &Element, source: Option<Point>) -> Option<Point> {
        let before = self.places.iter().find(|(known, _)| *known == task).map(|(_, place)| *place);
        before.or(source.filter(|_| chip.has_attribute("data-fresh")))
    }
}

fn position(element: &Element, corner: Point) -> Point {
    let rect = element.get_bounding_client_rect();
    ((rect.left() - corner.0).round(), (rect.top() - corner.1).round())
}

fn fly(chip: &Element, offset: Point, duration: u32) -> Option<Flight> {
    let (x, y) = (offset.0.round() as i32, offset.1.round() as i32);
    let start = JSON::parse(&format!(r#"{{"translate":"{x}px {y}px","zIndex":9,"offset":0}}"#)).ok()?;
    let options = JSON::parse(&format!(r#"{{"duration":{duration},"easing":"cubic-bezier(.45,0,.2,1)"}}"#)).ok()?;
    Some(chip.unchecked_ref::<Animated>().animate(&Array::of1(&start), &options))
}

//! Keeps the keyboard's place when the control that had the focus is taken off the page.

use web_sys::Element;

use super::{document, focus};

/// The element that has the focus, and then each of its ancestors.
pub struct FocusPath(Vec<Element>);

impl FocusPath {
    pub fn now() -> Self {
        Self(std::iter::successors(document().active_element(), |element| element.parent_element()).collect())
    }

    /// If the focus has gone with its element, gives it to the nearest control that is left.
    pub fn restore(&self) {
        let was_removed = self.0.first().is_some_and(|element| !element.is_connected());
        let is_lost = document().active_element().is_none_or(|element| element.tag_name() == "BODY");
        if was_removed && is_lost {
            focus(self.0.iter().filter(|ancestor| ancestor.is_connected()).find_map(control_within));
        }
    }
}

fn control_within(ancestor: &Element) -> Option<Element> {
    if ancestor.has_attribute("tabindex") {
        return Some(ancestor.clone());
    }
    let first = |selector| ancestor.query_selector(selector).ok()?;
    first(".primary").or_else(|| first("button, a[href], [tabindex='0']"))
}

fn main() {
    yew::Renderer::<hexloop_web::view::App>::new().render();
}

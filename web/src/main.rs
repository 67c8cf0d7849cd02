fn main() {
    hexloop_web::start();
}

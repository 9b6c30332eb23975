/// The bundles, as `build.rs` unpacked them.
mod embedded {
    include!(concat!(env!("OUT_DIR"), "/embedded.rs"));
}

fn main() -> std::process::ExitCode {
    scopelink::store::embed(embedded::BUNDLES);
    scopelink::cli::main()
}

//! Compiles the runtime, if it is to be linked into the Rust program.

fn main() {
    println!("cargo::rerun-if-changed=runtime");
    println!("cargo::rerun-if-changed=include");
    #[cfg(feature = "link")]
    {
        let target = |key| std::env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
        if target("OS") == "linux" && target("ARCH").starts_with("x86") {
            cc::Build::new().file("runtime/runtime.c").opt_level(2).compile("landfall_gc");
        }
    }
}

//! Calls of the C library that the optimizer knows by name.

use landfall_ir::Type;

use super::places::{self, Shape};
use super::values::{self, keep};
use super::writer::{Writer, call, op};

pub fn call(w: &mut Writer) {
    let [Some(a), Some(b)] = [0; 2].map(|_| places::find(w, Shape::Bytes(8), |_| true)) else { return length(w) };
    let (a, b, count) = (a.pointer, b.pointer, places::index(w, 9));
    let count = values::convert(w, &count, w.plan.word());
    match w.plan.rng.u32(0..6) {
        0 | 1 => {
            let order = call!(w, Type::I32, "i32 @memcmp({a}, {b}, {count})");
            let truth = op!(w, Type::I1, "icmp {} {order}, 0", w.plan.pick(&["eq", "ne", "slt", "sgt"]));
            keep(w, truth);
        }
        2 => {
            let found = call!(w, Type::PTR, "ptr @memchr({a}, {}, {count})", values::leaf(w, Type::I32));
            let truth = op!(w, Type::I1, "icmp eq {found}, {:#}", w.plan.pick(&[w.operand(Type::PTR, "null"), a]));
            keep(w, truth);
        }
        3 => {
            let same = call!(w, Type::PTR, "ptr @memset({a}, {}, {count})", values::leaf(w, Type::I32));
            let byte = op!(w, Type::I8, "load i8, {same}");
            keep(w, byte);
        }
        4 => _ = call!(w, Type::PTR, "ptr @memmove({a}, {b}, {count})"),
        _ => length(w),
    }
}

fn length(w: &mut Writer) {
    let text = op!(w, Type::PTR, "getelementptr i8, ptr @text, {}", places::index(w, 11));
    let length = call!(w, w.plan.word(), "{} @strlen({text})", w.plan.spell(w.plan.word()));
    keep(w, length);
}

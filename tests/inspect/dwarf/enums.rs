pub enum Shape {
    Dot,
    Circle(u32),
    Box { sides: [u64; 3] },
}

#[inline(never)]
fn measure(shape: Shape, label: Option<&u8>) -> bool {
    matches!(shape, Shape::Box { .. }) && label.is_none()
}

fn main() {
    let (dot, circle) = (Shape::Dot, Shape::Circle(7));
    std::hint::black_box((&dot, &circle, measure(Shape::Box { sides: [1, 2, 3] }, None)));
}

// targets: x86_64
// rustc: -g -Copt-level=0
// levels: -O0
// run: llvm-dwarfdump-22 --verify input.o && build input.ll -o program && gdb -batch -nx -x commands.gdb program
// gdb: break enums::measure
// gdb: run
// gdb: print shape
// sees: = enums::Shape::Box{sides: [1, 2, 3]}
// gdb: print label
// sees: = core::option::Option<&u8>::None
// gdb: up
// gdb: info locals
// sees: dot = enums::Shape::Dot
// sees: circle = enums::Shape::Circle(7)

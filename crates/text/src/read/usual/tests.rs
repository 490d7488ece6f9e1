//! A statement at the very end of a file has no [`Line`](super::line::Line), and so is left to the general grammar.
//! Blank lines after the function must therefore change nothing, however the statement is damaged.

use landfall_ir::*;

use super::line::WINDOW;

const BEFORE: &str = r#"%pair = type { i32, ptr }
attributes #0 = { nounwind }
!0 = !{}
!1 = !{!0}
!12345 = !{!1}
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
define void @f(ptr %0, i32 %1, i1 %12345, ptr %p.x, i64 %n, i1 %c) {
entry:
  %early = phi i32 [ %late, %entry ]
  "#;

const STATEMENTS: [&str; 24] = [
    "%12346 = load i32, ptr %0, align 4",
    "%x = load ptr, ptr %p.x, align 16, !tbaa !1",
    "%late = load i32, ptr %0, align 4, !dbg !0, !tbaa !1",
    "%x = load i8, ptr %0, align 1, !tbaa !12345, !noundef !0",
    "store i32 %1, ptr %0, align 4, !tbaa !1",
    "store ptr null, ptr %p.x, align 8",
    "store i16 65535, ptr %0, align 2, !dbg !0",
    "br label %next\nnext:",
    "br label %entry, !llvm.loop !0\n12346:",
    "br i1 %12345, label %12346, label %entry\n12346:",
    "br i1 %c, label %next, label %next, !dbg !0\nnext:",
    "%x = getelementptr inbounds i8, ptr %0, i64 %n",
    "%x = getelementptr inbounds nuw %pair, ptr %0, i32 0, i32 1",
    "%x = getelementptr inbounds [2 x %pair], ptr %0, i64 0, i64 1, i32 1",
    "%x = alloca i32, align 4",
    "%x = alloca %pair, align 8, addrspace(5)",
    "%x = icmp eq ptr %0, null",
    "%12346 = icmp slt i32 %1, 1234567",
    "%x = add nsw i32 %1, 12",
    "%x = lshr i64 %n, %n",
    "%x = sext i32 %1 to i64",
    "%x = addrspacecast ptr %0 to ptr\n  addrspace(1)",
    "call void @llvm.lifetime.start.p0(ptr %0) #0",
    "call void @llvm.lifetime.end.p0(ptr %p.x), !dbg !0",
];

fn outcome(source: &str) -> std::result::Result<String, (Place, String)> {
    let options = ReadOptions { keep_names: true, target: None };
    let program = crate::read(source.as_bytes(), &options).map_err(|error| (error.place, error.message))?;
    Ok(String::from_utf8(crate::print(&program)).unwrap())
}

fn compare(statement: &str) -> bool {
    let late = if statement.starts_with("%late") { "" } else { "%late = freeze i32 0" };
    let source = format!("{BEFORE}{statement}\n  {late}\n  ret void\n}}");
    assert!(source.len() - BEFORE.len() < WINDOW);
    let general = outcome(&source);
    assert_eq!(outcome(&(source + &"\n".repeat(2 * WINDOW))), general, "{statement}");
    general.is_ok()
}

#[test]
fn usual_statements_are_read_as_the_general_grammar_reads_them() {
    for statement in STATEMENTS {
        assert!(compare(statement), "{statement}");
        for (before, after) in (0..=statement.len()).map(|position| statement.split_at(position)) {
            compare(&[before, after.get(1..).unwrap_or_default()].concat());
            for stray in ["0", "8", "a", " ", ",", "*", "-", "\n  ", ";"] {
                compare(&[before, stray, after].concat());
            }
        }
    }
}

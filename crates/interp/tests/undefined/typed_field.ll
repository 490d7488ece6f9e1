@leaf = global i32 0
@small = global i16 0
@node = global ptr @leaf

!landfall.types = !{!0, !1}
!0 = !{!"Node", i64 8, i64 8, i64 0, !"Leaf"}
!1 = !{!"Leaf", i64 4, i64 4}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %node = getelementptr i8, ptr @node, i64 0, !landfall.type !0 ; note
  %field = select i1 %bad, ptr @small, ptr @leaf
  store ptr %field, ptr @node ; stops: must be a `Leaf`
  ret i32 0
}

@leaf = global i32 0
@nodes = global [3 x ptr] [ptr null, ptr @leaf, ptr null]

!landfall.types = !{!0, !1}
!0 = !{!"Node", i64 8, i64 8, i64 0, !"Leaf"}
!1 = !{!"Leaf", i64 4, i64 4}

define void @take(ptr "landfall-type"="Node" %node) {
  ret void
}

define i32 @main(i32 %n) {
  %node = getelementptr ptr, ptr @nodes, i32 %n
  call void @take(ptr %node) ; stops: must be a `Leaf`
  ret i32 0
}

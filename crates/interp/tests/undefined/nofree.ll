declare ptr @malloc(i64)
declare void @free(ptr)

define void @drop(ptr %old, i1 %bad) nofree { ; note
  %own = call ptr @malloc(i64 1)
  %pointer = select i1 %bad, ptr %old, ptr %own
  call void @free(ptr %pointer) ; stops: `nofree`
  ret void
}

define i32 @main(i32 %n) {
  %bad = icmp eq i32 %n, 2
  %object = call ptr @malloc(i64 1)
  call void @drop(ptr %object, i1 %bad)
  ret i32 0
}

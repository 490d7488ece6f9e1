; opt: --passes dse

declare void @returns() nounwind willreturn memory(none)
declare void @may_throw() willreturn memory(none)
declare void @may_jump() nounwind memory(none)
declare void @read(ptr captures(none))

define void @only_a_call_that_returns_hides_a_store(ptr noalias %p) {
  store i32 1, ptr %p
  call void @may_throw()
  store i32 2, ptr %p
  call void @may_jump()
  store i32 3, ptr %p
  call void @returns()
  store i32 4, ptr %p
  ret void
}

define void @dead_on_unwind(ptr noalias dead_on_unwind %p) {
  store i32 1, ptr %p
  call void @may_throw()
  store i32 2, ptr %p
  ret void
}

define void @a_local_dies_with_the_frame() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @may_jump()
  store i32 2, ptr %local
  call void @read(ptr %local)
  store i32 3, ptr %local
  ret void
}

define void @overwritten_on_one_path_only(ptr %p, i1 %c) {
entry:
  store i32 1, ptr %p
  br i1 %c, label %again, label %done
again:
  store i32 2, ptr %p
  br label %done
done:
  ret void
}

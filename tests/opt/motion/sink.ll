; opt: --passes sink,sink-stores
declare void @may_throw() willreturn memory(inaccessiblemem: readwrite)
declare void @may_jump() memory(inaccessiblemem: readwrite)
declare i32 @__gxx_personality_v0(...)

; The first load must not pass the store.
define i32 @into_an_arm(ptr %p, ptr %q, i1 %c) {
entry:
  %early = load i32, ptr %p
  store i32 0, ptr %q
  %late = load i32, ptr %p
  %product = mul i32 %early, %late
  br i1 %c, label %arm, label %other
arm:
  ret i32 %product
other:
  ret i32 0
}

; The second store stays, since its call may leave by neither edge.
define void @to_a_cleanup(ptr noalias %p) personality ptr @__gxx_personality_v0 {
entry:
  store i32 1, ptr %p
  invoke void @may_throw() to label %second unwind label %first.pad
second:
  store i32 2, ptr %p
  invoke void @may_jump() to label %done unwind label %second.pad
done:
  store i32 3, ptr %p
  ret void
first.pad:
  %first.exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %first.exception
second.pad:
  %second.exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %second.exception
}

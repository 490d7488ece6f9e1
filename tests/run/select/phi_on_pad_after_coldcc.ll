; `coldcc` keeps nearly every register, but a landing pad gets its exception in two of them.
; status: 42

@_ZTIi = external constant ptr

declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define weak coldcc void @raise() {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define i32 @main(i32 %count) personality ptr @__gxx_personality_v0 {
entry:
  %a = add i32 %count, 9
  %b = add i32 %count, 11
  %c = add i32 %count, 19
  invoke coldcc void @raise() to label %returned unwind label %pad
returned:
  ret i32 0
pad:
  %x = phi i32 [ %a, %entry ]
  %y = phi i32 [ %b, %entry ]
  %z = phi i32 [ %c, %entry ]
  %caught = landingpad { ptr, i32 } catch ptr null
  %partial = add i32 %x, %y
  %sum = add i32 %partial, %z
  ret i32 %sum
}

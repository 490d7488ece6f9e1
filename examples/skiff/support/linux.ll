declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_begin_catch(ptr) nounwind "gc-leaf-function"
declare void @__cxa_end_catch() nounwind "gc-leaf-function"
declare ptr @__cxa_allocate_exception(iWORD) nounwind
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
@_ZTIi = external constant ptr

; As C++ throws an `int`.
define internal void @raise() noreturn noinline {
  %exception = call ptr @__cxa_allocate_exception(iWORD 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

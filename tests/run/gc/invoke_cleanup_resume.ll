; References live into ordinary { ptr, i32 } landing pads: a cleanup that
; collects and resumes, then a handler that uses the exception.
; targets: x86_64 i686

target datalayout = "ni:1"

declare ptr addrspace(1) @gc_alloc(i32, i32)
declare void @gc_collect()
declare void @print_int(i32) nounwind "gc-leaf-function"

define internal ptr addrspace(1) @box(i32 %value) noinline uwtable gc "statepoint-example" {
  %box = call ptr addrspace(1) @gc_alloc(i32 0, i32 1)
  store i32 %value, ptr addrspace(1) %box
  ret ptr addrspace(1) %box
}

@_ZTIi = external constant ptr
; The size is passed as a pointer so that it is size_t on both targets.
declare ptr @__cxa_allocate_exception(ptr) nounwind "gc-leaf-function"
declare void @__cxa_throw(ptr, ptr, ptr) noreturn
declare i32 @__gxx_personality_v0(...)

; Collects, then throws if asked to.
define internal void @raise(i1 %throw) noinline uwtable gc "statepoint-example" {
entry:
  call void @gc_collect()
  br i1 %throw, label %yes, label %no
yes:
  %exception = call ptr @__cxa_allocate_exception(ptr inttoptr (i32 4 to ptr))
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
no:
  ret void
}

declare ptr @__cxa_begin_catch(ptr) nounwind "gc-leaf-function"
declare void @__cxa_end_catch() nounwind "gc-leaf-function"

define void @guarded(ptr addrspace(1) %argument) noinline uwtable gc "statepoint-example" personality ptr @__gxx_personality_v0 {
entry:
  %local = call ptr addrspace(1) @box(i32 2)
  invoke void @raise(i1 true) to label %done unwind label %cleanup
done:
  ret void
cleanup:
  %exception = landingpad { ptr, i32 } cleanup
  %shown1 = load i32, ptr addrspace(1) %local
  call void @print_int(i32 %shown1)
  call void @gc_collect()
  %shown2 = load i32, ptr addrspace(1) %argument
  call void @print_int(i32 %shown2)
  resume { ptr, i32 } %exception
}

define void @program() uwtable gc "statepoint-example" personality ptr @__gxx_personality_v0 {
entry:
  %a = call ptr addrspace(1) @box(i32 1)
  %b = call ptr addrspace(1) @box(i32 3)
  invoke void @guarded(ptr addrspace(1) %a) to label %done unwind label %handler
handler:
  %exception = landingpad { ptr, i32 } catch ptr null
  %object = extractvalue { ptr, i32 } %exception, 0
  %payload = call ptr @__cxa_begin_catch(ptr %object)
  %shown3 = load i32, ptr addrspace(1) %b
  call void @print_int(i32 %shown3)
  call void @__cxa_end_catch()
  br label %done
done:
  ret void
}

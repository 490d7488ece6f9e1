; References live across two invokes and into their shared landing pad, which
; has the token type that gc.relocate needs.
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

; An array of `count` integers: first, first + 1, ...
define internal ptr addrspace(1) @iota(i32 %first, i32 %count) noinline uwtable gc "statepoint-example" {
entry:
  %array = call ptr addrspace(1) @gc_alloc(i32 0, i32 %count)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %slot = getelementptr inbounds i32, ptr addrspace(1) %array, i32 %i
  %value = add i32 %first, %i
  store i32 %value, ptr addrspace(1) %slot
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %count
  br i1 %more, label %loop, label %done
done:
  ret ptr addrspace(1) %array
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

define void @attempt(i1 %first, i1 %second) noinline uwtable gc "statepoint-example" personality ptr @__gxx_personality_v0 {
entry:
  %a = call ptr addrspace(1) @iota(i32 10, i32 4)
  %b = call ptr addrspace(1) @box(i32 20)
  %in_a = getelementptr inbounds i32, ptr addrspace(1) %a, i32 2
  invoke void @raise(i1 %first) to label %again unwind label %pad
again:
  %shown1 = load i32, ptr addrspace(1) %a
  call void @print_int(i32 %shown1)
  invoke void @raise(i1 %second) to label %done unwind label %pad
done:
  %shown2 = load i32, ptr addrspace(1) %in_a
  call void @print_int(i32 %shown2)
  ret void
pad:
  %caught = landingpad token catch ptr null
  %shown3 = load i32, ptr addrspace(1) %b
  call void @print_int(i32 %shown3)
  call void @gc_collect()
  %shown4 = load i32, ptr addrspace(1) %in_a
  call void @print_int(i32 %shown4)
  ret void
}

define void @program() uwtable gc "statepoint-example" {
  call void @attempt(i1 false, i1 false)
  call void @attempt(i1 true, i1 false)
  call void @attempt(i1 false, i1 true)
  ret void
}

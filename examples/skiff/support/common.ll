; Pointers in address space 1 are references. The rest of the layout is the target's.
target datalayout = "ni:1"

declare noalias ptr addrspace(1) @landfall_gc_allocate(ptr, iWORD) nounwind
declare void @landfall_gc_add_root(ptr) nounwind "gc-leaf-function"
declare i32 @printf(ptr, ...) nounwind "gc-leaf-function"

@layout.numbers = private constant [1 x i8] zeroinitializer
@layout.references = private constant [4 x i8] c".*r\00"

; The object in flight. The collector does not look inside the system's exception, so it travels beside that.
@thrown = internal global ptr addrspace(1) null

define i32 @main() {
  call void @landfall_gc_add_root(ptr @thrown)
  %status = call i32 @fn.run_main()
  ret i32 %status
}

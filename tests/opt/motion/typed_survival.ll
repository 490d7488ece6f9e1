; opt: -O2
; Each loop's chain of loads is conditional, and must be hoisted although its type reaches it in a roundabout way.
declare i1 @check(i32) memory(inaccessiblemem: readwrite)
declare "landfall-type"="List" ptr @new_list()
declare ptr @new_object()

define internal i32 @length(ptr %list) {
  %buffer = load ptr, ptr %list, align 8
  %length = load i32, ptr %buffer, align 4
  ret i32 %length
}

define internal void @poll(ptr %list) alwaysinline {
entry:
  br label %loop
loop:
  %wanted = call i1 @check(i32 0)
  br i1 %wanted, label %body, label %latch
body:
  %length = call i32 @length(ptr %list)
  call i1 @check(i32 %length)
  br label %latch
latch:
  %more = call i1 @check(i32 1)
  br i1 %more, label %loop, label %done
done:
  ret void
}

define internal ptr @list_of(ptr "landfall-type"="Owner" %owner) {
  %list = load ptr, ptr %owner, align 8
  ret ptr %list
}

define internal "landfall-type"="List" ptr @as_list(ptr %object) {
  ret ptr %object
}

define void @from_an_inlined_result(ptr %object) {
  %list = call ptr @as_list(ptr %object)
  call void @poll(ptr %list)
  ret void
}

define void @from_a_typed_getter(ptr "landfall-type"="Owner" %owner) {
  %list = call ptr @list_of(ptr %owner)
  call void @poll(ptr %list)
  ret void
}

define void @through_a_local(ptr %object) {
  %slot = alloca ptr
  store ptr %object, ptr %slot
  %list = load ptr, ptr %slot, !landfall.type !0
  call void @poll(ptr %list)
  ret void
}

define void @through_a_select(i1 %c, ptr "landfall-type"="List" %a, ptr "landfall-type"="List" %b) {
entry:
  br i1 %c, label %arm, label %join
arm:
  br label %join
join:
  %list = phi ptr [ %a, %arm ], [ %b, %entry ]
  call void @poll(ptr %list)
  ret void
}

define void @through_a_phi(i1 %c, ptr "landfall-type"="List" %given) {
entry:
  br i1 %c, label %make, label %join
make:
  %made = call ptr @new_list()
  br label %join
join:
  %list = phi ptr [ %given, %entry ], [ %made, %make ]
  call void @poll(ptr %list)
  ret void
}

; The load of the field is replaced by what was stored there.
define void @through_a_field(ptr "landfall-type"="Owner" %owner) {
  %object = call ptr @new_object()
  store ptr %object, ptr %owner, align 8
  %list = load ptr, ptr %owner, align 8
  call void @poll(ptr %list)
  ret void
}

!landfall.types = !{!0, !1, !2}
!0 = !{!"List", i64 16, i64 8, i64 0, !"Buffer"}
!1 = !{!"Buffer", i64 8, i64 4}
!2 = !{!"Owner", i64 8, i64 8, i64 0, !"List"}

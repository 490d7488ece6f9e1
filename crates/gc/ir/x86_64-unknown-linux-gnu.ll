; Generated from runtime/runtime.c by scripts/gc-runtime.
source_filename = "runtime/runtime.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
%struct.anon = type { ptr, ptr, i8 }
%struct.atomic_flag = type { i8 }
%struct.Space = type { ptr, i64 }
%struct.Image = type { i64, i64 }
%struct.Table = type { %struct.Image, ptr, i64, i8 }
%struct.Roots = type { ptr, i64 }
%struct.Root = type { ptr, i64, i64 }
%struct.Walk = type { ptr, i64 }
%struct.Header = type { %union.anon, i64 }
%union.anon = type { ptr }
%struct.anon.0 = type { %struct.atomic_flag, %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i64, i64, i64, i64, i64 }
%struct.Copying = type { %struct.Space, ptr, i64 }
%struct.Site = type { i64, ptr }
%struct.MapHeader = type { i8, [3 x i8], i32, i32, i32 }
%struct.MapFunction = type { i64, i64, i64 }
%struct.Record = type { i64, i32, i16, i16, [0 x %struct.Location] }
%struct.Location = type { i8, i8, i16, i16, i16, i32 }
%struct.dl_phdr_info = type { i64, ptr, ptr, i16, i64, i64, i64, ptr }
%struct.Elf64_Phdr = type { i32, i32, i64, i64, i64, i64, i64, i64 }
%struct.Elf64_Ehdr = type { [16 x i8], i16, i16, i32, i64, i64, i64, i32, i16, i16, i16, i16, i16, i16 }
%struct.Elf64_Shdr = type { i32, i32, i64, i64, i64, i64, i32, i32, i64, i64 }
@table_count = internal global i64 0, align 8
@tables = internal global ptr null, align 8
@thread = internal thread_local(initialexec) global %struct.anon zeroinitializer, align 8
@.str = private unnamed_addr constant [60 x i8] c"landfall_gc_remove_root was given a word that is not a root\00", align 1
@.str.1 = private unnamed_addr constant [1 x i8] zeroinitializer, align 1
@maps_lock = internal global %struct.atomic_flag zeroinitializer, align 1
@index_is_stale = internal global i8 0, align 1
@site_count = internal global i64 0, align 8
@sites = internal global ptr null, align 8
@.str.2 = private unnamed_addr constant [46 x i8] c"a stack map is not in version 3 of the format\00", align 1
@.str.3 = private unnamed_addr constant [16 x i8] c"out of memory: \00", align 1
@.str.4 = private unnamed_addr constant [45 x i8] c"an object is too large for the address space\00", align 1
@.str.5 = private unnamed_addr constant [60 x i8] c"a second thread used the collector, which supports only one\00", align 1
@.str.6 = private unnamed_addr constant [19 x i8] c"LANDFALL_GC_STRESS\00", align 1
@.str.7 = private unnamed_addr constant [18 x i8] c"LANDFALL_GC_LIMIT\00", align 1
@.str.8 = private unnamed_addr constant [24 x i8] c" must be a whole number\00", align 1
@.str.9 = private unnamed_addr constant [48 x i8] c"the live objects would exceed LANDFALL_GC_LIMIT\00", align 1
@.str.10 = private unnamed_addr constant [36 x i8] c"the system has no more for the heap\00", align 1
@.str.11 = private unnamed_addr constant [65 x i8] c"found a stale reference: it was not a root when its object moved\00", align 1
@.str.12 = private unnamed_addr constant [45 x i8] c"there is none for the collector's own tables\00", align 1
@heap = internal global { %struct.atomic_flag, [7 x i8], %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i64, i64, i64, i64, i64 } zeroinitializer, align 8
@.str.14 = private unnamed_addr constant [14 x i8] c"landfall gc: \00", align 1
@.str.15 = private unnamed_addr constant [2 x i8] c"\0A\00", align 1
@stderr = external global ptr, align 8
@.str.16 = private unnamed_addr constant [60 x i8] c"cannot walk the stack: a function on it has no unwind table\00", align 1
@.str.17 = private unnamed_addr constant [68 x i8] c"a stack map keeps a reference in a register, which is not supported\00", align 1
@program_invocation_name = external global ptr, align 8
@.str.18 = private unnamed_addr constant [15 x i8] c"/proc/self/exe\00", align 1
@.str.19 = private unnamed_addr constant [31 x i8] c"cannot look for stack maps in \00", align 1
@.str.20 = private unnamed_addr constant [16 x i8] c".llvm_stackmaps\00", align 1
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @read_images_early, ptr null }]
define void @landfall_gc_add_maps(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca %struct.Image, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  call void @lock_maps()
  %6 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i64 0, ptr %6, align 8
  %7 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i64 0, ptr %7, align 8
  %8 = load ptr, ptr %3, align 8
  %9 = load i64, ptr %4, align 8
  %10 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 0
  %11 = load i64, ptr %10, align 8
  %12 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 1
  %13 = load i64, ptr %12, align 8
  call void @add_table(i64 %11, i64 %13, ptr noundef %8, i64 noundef %9)
  call void @unlock_maps()
  ret void
}
define internal void @lock_maps() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  br label %3
3:
  store i8 1, ptr %1, align 1
  %4 = load i8, ptr %1, align 1
  %5 = atomicrmw xchg ptr @maps_lock, i8 %4 seq_cst, align 1
  store i8 %5, ptr %2, align 1
  %6 = load i8, ptr %2, align 1, !range !3, !noundef !4
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %3, !llvm.loop !5
9:
  ret void
}
define internal void @add_table(i64 %0, i64 %1, ptr noundef %2, i64 noundef %3) #0 {
  %5 = alloca %struct.Image, align 8
  %6 = alloca ptr, align 8
  %7 = alloca i64, align 8
  %8 = alloca %struct.Table, align 8
  %9 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 0
  store i64 %0, ptr %9, align 8
  %10 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 1
  store i64 %1, ptr %10, align 8
  store ptr %2, ptr %6, align 8
  store i64 %3, ptr %7, align 8
  %11 = load ptr, ptr @tables, align 8
  %12 = load i64, ptr @table_count, align 8
  %13 = call ptr @with_room(ptr noundef %11, i64 noundef %12, i64 noundef 40)
  store ptr %13, ptr @tables, align 8
  %14 = load ptr, ptr @tables, align 8
  %15 = load i64, ptr @table_count, align 8
  %16 = add i64 %15, 1
  store i64 %16, ptr @table_count, align 8
  %17 = getelementptr inbounds nuw %struct.Table, ptr %14, i64 %15
  %18 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %18, ptr align 8 %5, i64 16, i1 false)
  %19 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 1
  %20 = load ptr, ptr %6, align 8
  store ptr %20, ptr %19, align 8
  %21 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 2
  %22 = load i64, ptr %7, align 8
  store i64 %22, ptr %21, align 8
  %23 = getelementptr inbounds nuw %struct.Table, ptr %8, i32 0, i32 3
  store i8 1, ptr %23, align 8
  %24 = getelementptr i8, ptr %8, i64 33
  call void @llvm.memset.p0.i64(ptr align 1 %24, i8 0, i64 7, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %17, ptr align 8 %8, i64 40, i1 false)
  %25 = load i64, ptr %7, align 8
  %26 = icmp ugt i64 %25, 0
  %27 = zext i1 %26 to i32
  %28 = load i8, ptr @index_is_stale, align 1, !range !3, !noundef !4
  %29 = trunc i8 %28 to i1
  %30 = zext i1 %29 to i32
  %31 = or i32 %30, %27
  %32 = icmp ne i32 %31, 0
  %33 = zext i1 %32 to i8
  store i8 %33, ptr @index_is_stale, align 1
  ret void
}
define internal void @unlock_maps() #0 {
  %1 = alloca i8, align 1
  store i8 0, ptr %1, align 1
  %2 = load i8, ptr %1, align 1
  store atomic i8 %2, ptr @maps_lock seq_cst, align 1
  ret void
}
define void @landfall_gc_remove_maps(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  call void @lock_maps()
  %4 = load i64, ptr @table_count, align 8
  store i64 %4, ptr %3, align 8
  br label %5
5:
  %6 = load i64, ptr %3, align 8
  %7 = add i64 %6, -1
  store i64 %7, ptr %3, align 8
  %8 = icmp ugt i64 %6, 0
  br i1 %8, label %9, label %28
9:
  %10 = load ptr, ptr @tables, align 8
  %11 = load i64, ptr %3, align 8
  %12 = getelementptr inbounds nuw %struct.Table, ptr %10, i64 %11
  %13 = getelementptr inbounds nuw %struct.Table, ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %struct.Image, ptr %13, i32 0, i32 0
  %15 = load i64, ptr %14, align 8
  %16 = icmp ne i64 %15, 0
  br i1 %16, label %27, label %17
17:
  %18 = load ptr, ptr @tables, align 8
  %19 = load i64, ptr %3, align 8
  %20 = getelementptr inbounds nuw %struct.Table, ptr %18, i64 %19
  %21 = getelementptr inbounds nuw %struct.Table, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 8
  %23 = load ptr, ptr %2, align 8
  %24 = icmp eq ptr %22, %23
  br i1 %24, label %25, label %27
25:
  %26 = load i64, ptr %3, align 8
  call void @drop_table(i64 noundef %26)
  br label %27
27:
  br label %5, !llvm.loop !7
28:
  call void @unlock_maps()
  ret void
}
define internal void @drop_table(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load ptr, ptr @tables, align 8
  %4 = load i64, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Table, ptr %3, i64 %4
  %6 = getelementptr inbounds nuw %struct.Table, ptr %5, i32 0, i32 2
  %7 = load i64, ptr %6, align 8
  %8 = icmp ugt i64 %7, 0
  %9 = zext i1 %8 to i32
  %10 = load i8, ptr @index_is_stale, align 1, !range !3, !noundef !4
  %11 = trunc i8 %10 to i1
  %12 = zext i1 %11 to i32
  %13 = or i32 %12, %9
  %14 = icmp ne i32 %13, 0
  %15 = zext i1 %14 to i8
  store i8 %15, ptr @index_is_stale, align 1
  %16 = load ptr, ptr @tables, align 8
  %17 = load i64, ptr %2, align 8
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i64 %17
  %19 = load ptr, ptr @tables, align 8
  %20 = load i64, ptr @table_count, align 8
  %21 = add i64 %20, -1
  store i64 %21, ptr @table_count, align 8
  %22 = getelementptr inbounds nuw %struct.Table, ptr %19, i64 %21
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %18, ptr align 8 %22, i64 40, i1 false)
  ret void
}
define void @landfall_gc_visit_stack(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca %struct.Roots, align 8
  %6 = alloca i64, align 8
  %7 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %5, i8 0, i64 16, i1 false)
  call void @lock_maps()
  call void @update_index()
  call void @walk_stack(ptr noundef %5)
  call void @unlock_maps()
  store i64 0, ptr %6, align 8
  br label %8
8:
  %9 = load i64, ptr %6, align 8
  %10 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = icmp ult i64 %9, %11
  br i1 %12, label %13, label %41
13:
  %14 = load ptr, ptr %3, align 8
  %15 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %16 = load ptr, ptr %15, align 8
  %17 = load i64, ptr %6, align 8
  %18 = getelementptr inbounds nuw %struct.Root, ptr %16, i64 %17
  %19 = getelementptr inbounds nuw %struct.Root, ptr %18, i32 0, i32 1
  %20 = load i64, ptr %19, align 8
  %21 = inttoptr i64 %20 to ptr
  %22 = load ptr, ptr %4, align 8
  %23 = call ptr %14(ptr noundef %21, ptr noundef %22)
  %24 = ptrtoint ptr %23 to i64
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %26 = load ptr, ptr %25, align 8
  %27 = load i64, ptr %6, align 8
  %28 = getelementptr inbounds nuw %struct.Root, ptr %26, i64 %27
  %29 = getelementptr inbounds nuw %struct.Root, ptr %28, i32 0, i32 2
  %30 = load i64, ptr %29, align 8
  %31 = add i64 %24, %30
  store i64 %31, ptr %7, align 8
  %32 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %33 = load ptr, ptr %32, align 8
  %34 = load i64, ptr %6, align 8
  %35 = getelementptr inbounds nuw %struct.Root, ptr %33, i64 %34
  %36 = getelementptr inbounds nuw %struct.Root, ptr %35, i32 0, i32 0
  %37 = load ptr, ptr %36, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %37, ptr align 8 %7, i64 8, i1 false)
  br label %38
38:
  %39 = load i64, ptr %6, align 8
  %40 = add i64 %39, 1
  store i64 %40, ptr %6, align 8
  br label %8, !llvm.loop !8
41:
  %42 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %43 = load ptr, ptr %42, align 8
  call void @free(ptr noundef %43) #12
  ret void
}
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #1
define internal void @update_index() #0 {
  %1 = alloca i64, align 8
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  call void @find_tables()
  %4 = load i8, ptr @index_is_stale, align 1, !range !3, !noundef !4
  %5 = trunc i8 %4 to i1
  br i1 %5, label %7, label %6
6:
  br label %54
7:
  store i8 0, ptr @index_is_stale, align 1
  store i64 0, ptr @site_count, align 8
  store i64 0, ptr %1, align 8
  br label %8
8:
  %9 = load i64, ptr %1, align 8
  %10 = load i64, ptr @table_count, align 8
  %11 = icmp ult i64 %9, %10
  br i1 %11, label %12, label %48
12:
  %13 = load ptr, ptr @tables, align 8
  %14 = load i64, ptr %1, align 8
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i64 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 1
  %17 = load ptr, ptr %16, align 8
  store ptr %17, ptr %2, align 8
  %18 = load ptr, ptr %2, align 8
  store ptr %18, ptr %3, align 8
  br label %19
19:
  %20 = load ptr, ptr %3, align 8
  %21 = load ptr, ptr %2, align 8
  %22 = ptrtoint ptr %20 to i64
  %23 = ptrtoint ptr %21 to i64
  %24 = sub i64 %22, %23
  %25 = load ptr, ptr @tables, align 8
  %26 = load i64, ptr %1, align 8
  %27 = getelementptr inbounds nuw %struct.Table, ptr %25, i64 %26
  %28 = getelementptr inbounds nuw %struct.Table, ptr %27, i32 0, i32 2
  %29 = load i64, ptr %28, align 8
  %30 = icmp ult i64 %24, %29
  br i1 %30, label %31, label %44
31:
  %32 = load ptr, ptr %3, align 8
  %33 = load i8, ptr %32, align 1
  %34 = sext i8 %33 to i32
  %35 = icmp ne i32 %34, 0
  br i1 %35, label %36, label %39
36:
  %37 = load ptr, ptr %3, align 8
  %38 = call ptr @index_object(ptr noundef %37)
  br label %42
39:
  %40 = load ptr, ptr %3, align 8
  %41 = getelementptr inbounds i8, ptr %40, i64 1
  br label %42
42:
  %43 = phi ptr [ %38, %36 ], [ %41, %39 ]
  store ptr %43, ptr %3, align 8
  br label %19, !llvm.loop !9
44:
  br label %45
45:
  %46 = load i64, ptr %1, align 8
  %47 = add i64 %46, 1
  store i64 %47, ptr %1, align 8
  br label %8, !llvm.loop !10
48:
  %49 = load i64, ptr @site_count, align 8
  %50 = icmp ne i64 %49, 0
  br i1 %50, label %51, label %54
51:
  %52 = load ptr, ptr @sites, align 8
  %53 = load i64, ptr @site_count, align 8
  call void @qsort(ptr noundef %52, i64 noundef %53, i64 noundef 16, ptr noundef @compare_sites)
  br label %54
54:
  ret void
}
define internal void @walk_stack(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca %struct.Walk, align 8
  %4 = alloca i8, align 1
  store ptr %0, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 0
  %6 = load ptr, ptr %2, align 8
  store ptr %6, ptr %5, align 8
  %7 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  store i64 0, ptr %7, align 8
  %8 = call i32 @_Unwind_Backtrace(ptr noundef @visit_frame, ptr noundef %3)
  %9 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  %10 = load i64, ptr %9, align 8
  %11 = call i64 @getauxval(i64 noundef 9) #12
  %12 = sub i64 %10, %11
  %13 = icmp ult i64 %12, 64
  %14 = zext i1 %13 to i8
  store i8 %14, ptr %4, align 1
  %15 = getelementptr inbounds nuw %struct.Walk, ptr %3, i32 0, i32 1
  %16 = load i64, ptr %15, align 8
  %17 = icmp ne i64 %16, 0
  br i1 %17, label %18, label %22
18:
  %19 = load i8, ptr %4, align 1, !range !3, !noundef !4
  %20 = trunc i8 %19 to i1
  br i1 %20, label %22, label %21
21:
  call void @fail(ptr noundef @.str.16, ptr noundef @.str.1) #13
  unreachable
22:
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2
declare void @free(ptr noundef) #3
define ptr @landfall_gc_allocate(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca i8, align 1
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %7 = load i64, ptr %4, align 8
  %8 = call i64 @size_with_header(i64 noundef %7)
  store i64 %8, ptr %5, align 8
  %9 = load i64, ptr %4, align 8
  %10 = icmp ule i64 %9, 4611686018427387903
  br i1 %10, label %11, label %23
11:
  %12 = load i64, ptr %5, align 8
  %13 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %14 = getelementptr inbounds nuw %struct.anon, ptr %13, i32 0, i32 1
  %15 = load ptr, ptr %14, align 8
  %16 = ptrtoint ptr %15 to i64
  %17 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %18 = getelementptr inbounds nuw %struct.anon, ptr %17, i32 0, i32 0
  %19 = load ptr, ptr %18, align 8
  %20 = ptrtoint ptr %19 to i64
  %21 = sub i64 %16, %20
  %22 = icmp ule i64 %12, %21
  br label %23
23:
  %24 = phi i1 [ false, %2 ], [ %22, %11 ]
  %25 = zext i1 %24 to i8
  store i8 %25, ptr %6, align 1
  %26 = load i8, ptr %6, align 1, !range !3, !noundef !4
  %27 = trunc i8 %26 to i1
  br i1 %27, label %28, label %32
28:
  %29 = load ptr, ptr %3, align 8
  %30 = load i64, ptr %5, align 8
  %31 = call ptr @place_object(ptr noundef %29, i64 noundef %30)
  br label %36
32:
  %33 = load ptr, ptr %3, align 8
  %34 = load i64, ptr %4, align 8
  %35 = call ptr @allocate_slowly(ptr noundef %33, i64 noundef %34)
  br label %36
36:
  %37 = phi ptr [ %31, %28 ], [ %35, %32 ]
  ret ptr %37
}
define internal i64 @size_with_header(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load i64, ptr %2, align 8
  %4 = add i64 16, %3
  %5 = call i64 @padded(i64 noundef %4)
  ret i64 %5
}
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #4
define internal ptr @place_object(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca ptr, align 8
  %6 = alloca %struct.Header, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %7 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %8 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 0
  %9 = load ptr, ptr %8, align 8
  store ptr %9, ptr %5, align 8
  %10 = load i64, ptr %4, align 8
  %11 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %12 = getelementptr inbounds nuw %struct.anon, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr inbounds nuw i8, ptr %13, i64 %10
  store ptr %14, ptr %12, align 8
  %15 = load ptr, ptr %5, align 8
  %16 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 0
  %17 = load ptr, ptr %3, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %21
19:
  %20 = load ptr, ptr %3, align 8
  br label %22
21:
  br label %22
22:
  %23 = phi ptr [ %20, %19 ], [ @.str.1, %21 ]
  store ptr %23, ptr %16, align 8
  %24 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 1
  %25 = load i64, ptr %4, align 8
  store i64 %25, ptr %24, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %15, ptr align 8 %6, i64 16, i1 false)
  %26 = load ptr, ptr %5, align 8
  %27 = getelementptr inbounds %struct.Header, ptr %26, i64 1
  ret ptr %27
}
define internal ptr @allocate_slowly(ptr noundef %0, i64 noundef %1) #5 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  call void @claim_heap()
  %7 = load i64, ptr %4, align 8
  %8 = icmp ugt i64 %7, 4611686018427387903
  br i1 %8, label %9, label %10
9:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.4) #13
  unreachable
10:
  %11 = load i64, ptr %4, align 8
  %12 = call i64 @size_with_header(i64 noundef %11)
  store i64 %12, ptr %5, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %15 = ptrtoint ptr %14 to i64
  %16 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 8
  %19 = ptrtoint ptr %18 to i64
  %20 = sub i64 %15, %19
  %21 = icmp ugt i64 %13, %20
  br i1 %21, label %31, label %22
22:
  %23 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %24 = icmp ne i64 %23, 0
  br i1 %24, label %25, label %33
25:
  %26 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 8
  %27 = add i64 %26, 1
  store i64 %27, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 8
  %28 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %29 = urem i64 %27, %28
  %30 = icmp eq i64 %29, 0
  br i1 %30, label %31, label %33
31:
  %32 = load i64, ptr %5, align 8
  call void @collect(i64 noundef %32)
  br label %33
33:
  %34 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %35 = getelementptr inbounds nuw %struct.anon, ptr %34, i32 0, i32 0
  %36 = load ptr, ptr %35, align 8
  %37 = load i64, ptr %5, align 8
  %38 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %39 = icmp ne i64 %38, 0
  %40 = zext i1 %39 to i64
  %41 = select i1 %39, i32 0, i32 16384
  %42 = sext i32 %41 to i64
  %43 = add i64 %37, %42
  %44 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %45 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %46 = getelementptr inbounds nuw %struct.anon, ptr %45, i32 0, i32 0
  %47 = load ptr, ptr %46, align 8
  %48 = ptrtoint ptr %44 to i64
  %49 = ptrtoint ptr %47 to i64
  %50 = sub i64 %48, %49
  %51 = call i64 @least(i64 noundef %43, i64 noundef %50)
  %52 = getelementptr inbounds nuw i8, ptr %36, i64 %51
  store ptr %52, ptr %6, align 8
  %53 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %54 = getelementptr inbounds nuw %struct.anon, ptr %53, i32 0, i32 1
  %55 = load ptr, ptr %54, align 8
  %56 = load ptr, ptr %6, align 8
  %57 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %58 = getelementptr inbounds nuw %struct.anon, ptr %57, i32 0, i32 1
  %59 = load ptr, ptr %58, align 8
  %60 = ptrtoint ptr %56 to i64
  %61 = ptrtoint ptr %59 to i64
  %62 = sub i64 %60, %61
  call void @llvm.memset.p0.i64(ptr align 1 %55, i8 0, i64 %62, i1 false)
  %63 = load ptr, ptr %6, align 8
  %64 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %65 = getelementptr inbounds nuw %struct.anon, ptr %64, i32 0, i32 1
  store ptr %63, ptr %65, align 8
  %66 = load ptr, ptr %3, align 8
  %67 = load i64, ptr %5, align 8
  %68 = call ptr @place_object(ptr noundef %66, i64 noundef %67)
  ret ptr %68
}
define void @landfall_gc_collect() #0 {
  call void @claim_heap()
  call void @collect(i64 noundef 0)
  ret void
}
define internal void @claim_heap() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  %3 = alloca i64, align 8
  %4 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %5 = getelementptr inbounds nuw %struct.anon, ptr %4, i32 0, i32 2
  %6 = load i8, ptr %5, align 8, !range !3, !noundef !4
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %31
9:
  store i8 1, ptr %1, align 1
  %10 = load i8, ptr %1, align 1
  %11 = atomicrmw xchg ptr @heap, i8 %10 seq_cst, align 8
  store i8 %11, ptr %2, align 1
  %12 = load i8, ptr %2, align 1, !range !3, !noundef !4
  %13 = trunc i8 %12 to i1
  br i1 %13, label %14, label %15
14:
  call void @fail(ptr noundef @.str.5, ptr noundef @.str.1) #13
  unreachable
15:
  %16 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 2
  store i8 1, ptr %17, align 8
  %18 = call i64 @setting(ptr noundef @.str.6)
  store i64 %18, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %19 = call i64 @setting(ptr noundef @.str.7)
  store i64 %19, ptr %3, align 8
  %20 = load i64, ptr %3, align 8
  %21 = icmp ne i64 %20, 0
  br i1 %21, label %22, label %28
22:
  %23 = load i64, ptr %3, align 8
  %24 = icmp ult i64 %23, 17592186044415
  br i1 %24, label %25, label %28
25:
  %26 = load i64, ptr %3, align 8
  %27 = mul i64 %26, 1048576
  br label %29
28:
  br label %29
29:
  %30 = phi i64 [ %27, %25 ], [ -1, %28 ]
  store i64 %30, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  br label %31
31:
  ret void
}
define internal void @collect(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca %struct.Space, align 8
  %6 = alloca %struct.Copying, align 8
  %7 = alloca i64, align 8
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca i64, align 8
  %11 = alloca i64, align 8
  %12 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  store ptr @.str.9, ptr %3, align 8
  %13 = load i64, ptr %2, align 8
  %14 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %15 = icmp ugt i64 %13, %14
  br i1 %15, label %16, label %18
16:
  %17 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef @.str.3, ptr noundef %17) #13
  unreachable
18:
  %19 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %20 = getelementptr inbounds nuw %struct.anon, ptr %19, i32 0, i32 0
  %21 = load ptr, ptr %20, align 8
  %22 = ptrtoint ptr %21 to i64
  %23 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 8
  %24 = ptrtoint ptr %23 to i64
  %25 = sub i64 %22, %24
  store i64 %25, ptr %4, align 8
  %26 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %27 = icmp ne i64 %26, 0
  br i1 %27, label %28, label %31
28:
  %29 = load i64, ptr %4, align 8
  %30 = mul i64 2, %29
  br label %33
31:
  %32 = load i64, ptr %4, align 8
  br label %33
33:
  %34 = phi i64 [ %30, %28 ], [ %32, %31 ]
  %35 = load i64, ptr %2, align 8
  %36 = add i64 %34, %35
  %37 = call { ptr, i64 } @next_space(i64 noundef %36)
  %38 = getelementptr inbounds nuw { ptr, i64 }, ptr %5, i32 0, i32 0
  %39 = extractvalue { ptr, i64 } %37, 0
  store ptr %39, ptr %38, align 8
  %40 = getelementptr inbounds nuw { ptr, i64 }, ptr %5, i32 0, i32 1
  %41 = extractvalue { ptr, i64 } %37, 1
  store i64 %41, ptr %40, align 8
  %42 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %42, ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i64 16, i1 false)
  %43 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %44 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %45 = load ptr, ptr %44, align 8
  store ptr %45, ptr %43, align 8
  %46 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 2
  store i64 0, ptr %46, align 8
  call void @landfall_gc_visit_stack(ptr noundef @forward, ptr noundef %6)
  store i64 0, ptr %7, align 8
  br label %47
47:
  %48 = load i64, ptr %7, align 8
  %49 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %50 = icmp ult i64 %48, %49
  br i1 %50, label %51, label %65
51:
  %52 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %53 = load i64, ptr %7, align 8
  %54 = getelementptr inbounds nuw ptr, ptr %52, i64 %53
  %55 = load ptr, ptr %54, align 8
  %56 = load ptr, ptr %55, align 8
  %57 = call ptr @forward(ptr noundef %56, ptr noundef %6)
  %58 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %59 = load i64, ptr %7, align 8
  %60 = getelementptr inbounds nuw ptr, ptr %58, i64 %59
  %61 = load ptr, ptr %60, align 8
  store ptr %57, ptr %61, align 8
  br label %62
62:
  %63 = load i64, ptr %7, align 8
  %64 = add i64 %63, 1
  store i64 %64, ptr %7, align 8
  br label %47, !llvm.loop !11
65:
  %66 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %67 = load ptr, ptr %66, align 8
  store ptr %67, ptr %8, align 8
  br label %68
68:
  %69 = load ptr, ptr %8, align 8
  %70 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %71 = load ptr, ptr %70, align 8
  %72 = icmp ult ptr %69, %71
  br i1 %72, label %73, label %95
73:
  %74 = load ptr, ptr %8, align 8
  store ptr %74, ptr %9, align 8
  %75 = load ptr, ptr %9, align 8
  %76 = getelementptr inbounds nuw %struct.Header, ptr %75, i32 0, i32 0
  %77 = load ptr, ptr %76, align 8
  %78 = icmp ne ptr %77, null
  br i1 %78, label %79, label %81
79:
  %80 = load ptr, ptr %9, align 8
  call void @forward_fields(ptr noundef %80, ptr noundef %6)
  br label %81
81:
  %82 = load ptr, ptr %9, align 8
  %83 = getelementptr inbounds nuw %struct.Header, ptr %82, i32 0, i32 0
  %84 = load ptr, ptr %83, align 8
  %85 = icmp ne ptr %84, null
  br i1 %85, label %86, label %90
86:
  %87 = load ptr, ptr %9, align 8
  %88 = getelementptr inbounds nuw %struct.Header, ptr %87, i32 0, i32 1
  %89 = load i64, ptr %88, align 8
  br label %91
90:
  br label %91
91:
  %92 = phi i64 [ %89, %86 ], [ 8, %90 ]
  %93 = load ptr, ptr %8, align 8
  %94 = getelementptr inbounds nuw i8, ptr %93, i64 %92
  store ptr %94, ptr %8, align 8
  br label %68, !llvm.loop !12
95:
  %96 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %97 = load ptr, ptr %96, align 8
  %98 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %99 = load ptr, ptr %98, align 8
  %100 = ptrtoint ptr %97 to i64
  %101 = ptrtoint ptr %99 to i64
  %102 = sub i64 %100, %101
  store i64 %102, ptr %10, align 8
  %103 = load i64, ptr %10, align 8
  %104 = load i64, ptr %2, align 8
  %105 = add i64 %103, %104
  store i64 %105, ptr %11, align 8
  %106 = load i64, ptr %11, align 8
  %107 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %108 = icmp ugt i64 %106, %107
  br i1 %108, label %109, label %111
109:
  %110 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef @.str.3, ptr noundef %110) #13
  unreachable
111:
  %112 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 8
  %113 = load i64, ptr getelementptr inbounds nuw ({ ptr, i64 }, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i32 0, i32 1), align 8
  call void @retire(ptr %112, i64 %113)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), ptr align 8 %5, i64 16, i1 false)
  %114 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %115 = add i64 %114, 1
  store i64 %115, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %116 = load i64, ptr %10, align 8
  %117 = mul i64 2, %116
  %118 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %119 = load i64, ptr %11, align 8
  %120 = sub i64 %118, %119
  %121 = call i64 @least(i64 noundef %117, i64 noundef %120)
  %122 = call i64 @greatest(i64 noundef 4194304, i64 noundef %121)
  store i64 %122, ptr %12, align 8
  %123 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %124 = load ptr, ptr %123, align 8
  %125 = load i64, ptr %11, align 8
  %126 = getelementptr inbounds nuw i8, ptr %124, i64 %125
  %127 = load i64, ptr %12, align 8
  %128 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  %129 = load i64, ptr %128, align 8
  %130 = load i64, ptr %11, align 8
  %131 = sub i64 %129, %130
  %132 = call i64 @least(i64 noundef %127, i64 noundef %131)
  %133 = getelementptr inbounds nuw i8, ptr %126, i64 %132
  store ptr %133, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %134 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %135 = load ptr, ptr %134, align 8
  %136 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %137 = getelementptr inbounds nuw %struct.anon, ptr %136, i32 0, i32 1
  store ptr %135, ptr %137, align 8
  %138 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %139 = getelementptr inbounds nuw %struct.anon, ptr %138, i32 0, i32 0
  store ptr %135, ptr %139, align 8
  ret void
}
define void @landfall_gc_add_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  call void @claim_heap()
  %3 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %4 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %5 = call ptr @with_room(ptr noundef %3, i64 noundef %4, i64 noundef 8)
  store ptr %5, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %6 = load ptr, ptr %2, align 8
  %7 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %8 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %9 = add i64 %8, 1
  store i64 %9, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %10 = getelementptr inbounds nuw ptr, ptr %7, i64 %8
  store ptr %6, ptr %10, align 8
  ret void
}
define internal ptr @with_room(ptr noundef %0, i64 noundef %1, i64 noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  %7 = alloca i8, align 1
  store ptr %0, ptr %4, align 8
  store i64 %1, ptr %5, align 8
  store i64 %2, ptr %6, align 8
  %8 = load ptr, ptr %4, align 8
  %9 = icmp ne ptr %8, null
  br i1 %9, label %10, label %22
10:
  %11 = load i64, ptr %5, align 8
  %12 = icmp uge i64 %11, 64
  br i1 %12, label %13, label %20
13:
  %14 = load i64, ptr %5, align 8
  %15 = load i64, ptr %5, align 8
  %16 = sub i64 %15, 1
  %17 = and i64 %14, %16
  %18 = icmp ne i64 %17, 0
  %19 = xor i1 %18, true
  br label %20
20:
  %21 = phi i1 [ false, %10 ], [ %19, %13 ]
  br label %22
22:
  %23 = phi i1 [ true, %3 ], [ %21, %20 ]
  %24 = zext i1 %23 to i8
  store i8 %24, ptr %7, align 1
  %25 = load i8, ptr %7, align 1, !range !3, !noundef !4
  %26 = trunc i8 %25 to i1
  br i1 %26, label %27, label %42
27:
  %28 = load ptr, ptr %4, align 8
  %29 = load i64, ptr %5, align 8
  %30 = icmp ult i64 %29, 64
  br i1 %30, label %31, label %32
31:
  br label %35
32:
  %33 = load i64, ptr %5, align 8
  %34 = mul i64 2, %33
  br label %35
35:
  %36 = phi i64 [ 64, %31 ], [ %34, %32 ]
  %37 = load i64, ptr %6, align 8
  %38 = mul i64 %36, %37
  %39 = call ptr @realloc(ptr noundef %28, i64 noundef %38) #14
  store ptr %39, ptr %4, align 8
  %40 = icmp ne ptr %39, null
  br i1 %40, label %42, label %41
41:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.12) #13
  unreachable
42:
  %43 = load ptr, ptr %4, align 8
  ret ptr %43
}
define void @landfall_gc_remove_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  call void @claim_heap()
  %4 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  store i64 %4, ptr %3, align 8
  br label %5
5:
  %6 = load i64, ptr %3, align 8
  %7 = add i64 %6, -1
  store i64 %7, ptr %3, align 8
  %8 = icmp ugt i64 %6, 0
  br i1 %8, label %9, label %26
9:
  %10 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %11 = load i64, ptr %3, align 8
  %12 = getelementptr inbounds nuw ptr, ptr %10, i64 %11
  %13 = load ptr, ptr %12, align 8
  %14 = load ptr, ptr %2, align 8
  %15 = icmp eq ptr %13, %14
  br i1 %15, label %16, label %25
16:
  %17 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %18 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %19 = add i64 %18, -1
  store i64 %19, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %20 = getelementptr inbounds nuw ptr, ptr %17, i64 %19
  %21 = load ptr, ptr %20, align 8
  %22 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %23 = load i64, ptr %3, align 8
  %24 = getelementptr inbounds nuw ptr, ptr %22, i64 %23
  store ptr %21, ptr %24, align 8
  ret void
25:
  br label %5, !llvm.loop !13
26:
  call void @fail(ptr noundef @.str, ptr noundef @.str.1) #13
  unreachable
}
define internal void @fail(ptr noundef %0, ptr noundef %1) #6 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca [4 x ptr], align 16
  %6 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %7 = call i32 @fflush(ptr noundef null)
  store ptr @.str.14, ptr %5, align 8
  %8 = getelementptr inbounds ptr, ptr %5, i64 1
  %9 = load ptr, ptr %3, align 8
  store ptr %9, ptr %8, align 8
  %10 = getelementptr inbounds ptr, ptr %5, i64 2
  %11 = load ptr, ptr %4, align 8
  store ptr %11, ptr %10, align 8
  %12 = getelementptr inbounds ptr, ptr %5, i64 3
  store ptr @.str.15, ptr %12, align 8
  store i32 0, ptr %6, align 4
  br label %13
13:
  %14 = load i32, ptr %6, align 4
  %15 = icmp slt i32 %14, 4
  br i1 %15, label %16, label %26
16:
  %17 = load i32, ptr %6, align 4
  %18 = sext i32 %17 to i64
  %19 = getelementptr inbounds [4 x ptr], ptr %5, i64 0, i64 %18
  %20 = load ptr, ptr %19, align 8
  %21 = load ptr, ptr @stderr, align 8
  %22 = call i32 @fputs(ptr noundef %20, ptr noundef %21)
  br label %23
23:
  %24 = load i32, ptr %6, align 4
  %25 = add nsw i32 %24, 1
  store i32 %25, ptr %6, align 4
  br label %13, !llvm.loop !14
26:
  %27 = load ptr, ptr @stderr, align 8
  %28 = call i32 @fflush(ptr noundef %27)
  call void @_Exit(i32 noundef 71) #15
  unreachable
}
define internal void @read_images_early() #0 {
  call void @lock_maps()
  call void @find_tables()
  call void @unlock_maps()
  ret void
}
define internal void @find_tables() #0 {
  %1 = alloca i64, align 8
  %2 = alloca i64, align 8
  store i64 0, ptr %1, align 8
  br label %3
3:
  %4 = load i64, ptr %1, align 8
  %5 = load i64, ptr @table_count, align 8
  %6 = icmp ult i64 %4, %5
  br i1 %6, label %7, label %24
7:
  %8 = load ptr, ptr @tables, align 8
  %9 = load i64, ptr %1, align 8
  %10 = getelementptr inbounds nuw %struct.Table, ptr %8, i64 %9
  %11 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 0, i32 0
  %12 = getelementptr inbounds nuw %struct.Image, ptr %11, i32 0, i32 0
  %13 = load i64, ptr %12, align 8
  %14 = icmp ne i64 %13, 0
  %15 = xor i1 %14, true
  %16 = load ptr, ptr @tables, align 8
  %17 = load i64, ptr %1, align 8
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i64 %17
  %19 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 0, i32 3
  %20 = zext i1 %15 to i8
  store i8 %20, ptr %19, align 8
  br label %21
21:
  %22 = load i64, ptr %1, align 8
  %23 = add i64 %22, 1
  store i64 %23, ptr %1, align 8
  br label %3, !llvm.loop !15
24:
  call void @list_images()
  %25 = load i64, ptr @table_count, align 8
  store i64 %25, ptr %2, align 8
  br label %26
26:
  %27 = load i64, ptr %2, align 8
  %28 = add i64 %27, -1
  store i64 %28, ptr %2, align 8
  %29 = icmp ugt i64 %27, 0
  br i1 %29, label %30, label %40
30:
  %31 = load ptr, ptr @tables, align 8
  %32 = load i64, ptr %2, align 8
  %33 = getelementptr inbounds nuw %struct.Table, ptr %31, i64 %32
  %34 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 0, i32 3
  %35 = load i8, ptr %34, align 8, !range !3, !noundef !4
  %36 = trunc i8 %35 to i1
  br i1 %36, label %39, label %37
37:
  %38 = load i64, ptr %2, align 8
  call void @drop_table(i64 noundef %38)
  br label %39
39:
  br label %26, !llvm.loop !16
40:
  ret void
}
define internal ptr @index_object(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca %struct.Site, align 8
  %9 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  %10 = load ptr, ptr %2, align 8
  %11 = getelementptr inbounds nuw %struct.MapHeader, ptr %10, i32 0, i32 0
  %12 = load i8, ptr %11, align 4
  %13 = zext i8 %12 to i32
  %14 = icmp ne i32 %13, 3
  br i1 %14, label %15, label %16
15:
  call void @fail(ptr noundef @.str.2, ptr noundef @.str.1) #13
  unreachable
16:
  %17 = load ptr, ptr %2, align 8
  %18 = getelementptr inbounds %struct.MapHeader, ptr %17, i64 1
  store ptr %18, ptr %3, align 8
  %19 = load ptr, ptr %3, align 8
  %20 = load ptr, ptr %2, align 8
  %21 = getelementptr inbounds nuw %struct.MapHeader, ptr %20, i32 0, i32 2
  %22 = load i32, ptr %21, align 4
  %23 = zext i32 %22 to i64
  %24 = getelementptr inbounds nuw %struct.MapFunction, ptr %19, i64 %23
  %25 = load ptr, ptr %2, align 8
  %26 = getelementptr inbounds nuw %struct.MapHeader, ptr %25, i32 0, i32 3
  %27 = load i32, ptr %26, align 4
  %28 = zext i32 %27 to i64
  %29 = mul i64 8, %28
  %30 = getelementptr inbounds nuw i8, ptr %24, i64 %29
  store ptr %30, ptr %4, align 8
  store i32 0, ptr %5, align 4
  br label %31
31:
  %32 = load i32, ptr %5, align 4
  %33 = load ptr, ptr %2, align 8
  %34 = getelementptr inbounds nuw %struct.MapHeader, ptr %33, i32 0, i32 2
  %35 = load i32, ptr %34, align 4
  %36 = icmp ult i32 %32, %35
  br i1 %36, label %37, label %100
37:
  %38 = load ptr, ptr %3, align 8
  %39 = load i32, ptr %5, align 4
  %40 = zext i32 %39 to i64
  %41 = getelementptr inbounds nuw %struct.MapFunction, ptr %38, i64 %40
  %42 = getelementptr inbounds nuw %struct.MapFunction, ptr %41, i32 0, i32 2
  %43 = load i64, ptr %42, align 8
  store i64 %43, ptr %6, align 8
  br label %44
44:
  %45 = load i64, ptr %6, align 8
  %46 = icmp ugt i64 %45, 0
  br i1 %46, label %47, label %96
47:
  %48 = load ptr, ptr %4, align 8
  store ptr %48, ptr %7, align 8
  %49 = load ptr, ptr %7, align 8
  %50 = call zeroext i1 @is_safepoint(ptr noundef %49)
  br i1 %50, label %51, label %73
51:
  %52 = load ptr, ptr @sites, align 8
  %53 = load i64, ptr @site_count, align 8
  %54 = call ptr @with_room(ptr noundef %52, i64 noundef %53, i64 noundef 16)
  store ptr %54, ptr @sites, align 8
  %55 = load ptr, ptr @sites, align 8
  %56 = load i64, ptr @site_count, align 8
  %57 = add i64 %56, 1
  store i64 %57, ptr @site_count, align 8
  %58 = getelementptr inbounds nuw %struct.Site, ptr %55, i64 %56
  %59 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 0
  %60 = load ptr, ptr %3, align 8
  %61 = load i32, ptr %5, align 4
  %62 = zext i32 %61 to i64
  %63 = getelementptr inbounds nuw %struct.MapFunction, ptr %60, i64 %62
  %64 = getelementptr inbounds nuw %struct.MapFunction, ptr %63, i32 0, i32 0
  %65 = load i64, ptr %64, align 8
  %66 = load ptr, ptr %7, align 8
  %67 = getelementptr inbounds nuw %struct.Record, ptr %66, i32 0, i32 1
  %68 = load i32, ptr %67, align 8
  %69 = zext i32 %68 to i64
  %70 = add i64 %65, %69
  store i64 %70, ptr %59, align 8
  %71 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 1
  %72 = load ptr, ptr %7, align 8
  store ptr %72, ptr %71, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %58, ptr align 8 %8, i64 16, i1 false)
  br label %73
73:
  %74 = load ptr, ptr %7, align 8
  %75 = getelementptr inbounds nuw %struct.Record, ptr %74, i32 0, i32 3
  %76 = load i16, ptr %75, align 2
  %77 = zext i16 %76 to i64
  %78 = mul i64 %77, 12
  %79 = add i64 16, %78
  %80 = call i64 @padded(i64 noundef %79)
  %81 = load ptr, ptr %4, align 8
  %82 = getelementptr inbounds nuw i8, ptr %81, i64 %80
  store ptr %82, ptr %4, align 8
  %83 = load ptr, ptr %4, align 8
  %84 = getelementptr inbounds i16, ptr %83, i64 1
  %85 = load i16, ptr %84, align 2
  %86 = zext i16 %85 to i64
  store i64 %86, ptr %9, align 8
  %87 = load i64, ptr %9, align 8
  %88 = mul i64 4, %87
  %89 = add i64 4, %88
  %90 = call i64 @padded(i64 noundef %89)
  %91 = load ptr, ptr %4, align 8
  %92 = getelementptr inbounds nuw i8, ptr %91, i64 %90
  store ptr %92, ptr %4, align 8
  br label %93
93:
  %94 = load i64, ptr %6, align 8
  %95 = add i64 %94, -1
  store i64 %95, ptr %6, align 8
  br label %44, !llvm.loop !17
96:
  br label %97
97:
  %98 = load i32, ptr %5, align 4
  %99 = add i32 %98, 1
  store i32 %99, ptr %5, align 4
  br label %31, !llvm.loop !18
100:
  %101 = load ptr, ptr %4, align 8
  ret ptr %101
}
declare void @qsort(ptr noundef, i64 noundef, i64 noundef, ptr noundef) #7
define internal i32 @compare_sites(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %7 = load ptr, ptr %3, align 8
  %8 = getelementptr inbounds nuw %struct.Site, ptr %7, i32 0, i32 0
  %9 = load i64, ptr %8, align 8
  store i64 %9, ptr %5, align 8
  %10 = load ptr, ptr %4, align 8
  %11 = getelementptr inbounds nuw %struct.Site, ptr %10, i32 0, i32 0
  %12 = load i64, ptr %11, align 8
  store i64 %12, ptr %6, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load i64, ptr %6, align 8
  %15 = icmp ugt i64 %13, %14
  %16 = zext i1 %15 to i32
  %17 = load i64, ptr %5, align 8
  %18 = load i64, ptr %6, align 8
  %19 = icmp ult i64 %17, %18
  %20 = zext i1 %19 to i32
  %21 = sub nsw i32 %16, %20
  ret i32 %21
}
define internal zeroext i1 @is_safepoint(ptr noundef %0) #0 {
  %2 = alloca i1, align 1
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 0, ptr %4, align 4
  br label %5
5:
  %6 = load i32, ptr %4, align 4
  %7 = icmp slt i32 %6, 3
  br i1 %7, label %8, label %30
8:
  %9 = load i32, ptr %4, align 4
  %10 = load ptr, ptr %3, align 8
  %11 = getelementptr inbounds nuw %struct.Record, ptr %10, i32 0, i32 3
  %12 = load i16, ptr %11, align 2
  %13 = zext i16 %12 to i32
  %14 = icmp sge i32 %9, %13
  br i1 %14, label %25, label %15
15:
  %16 = load ptr, ptr %3, align 8
  %17 = getelementptr inbounds nuw %struct.Record, ptr %16, i32 0, i32 4
  %18 = load i32, ptr %4, align 4
  %19 = sext i32 %18 to i64
  %20 = getelementptr inbounds [0 x %struct.Location], ptr %17, i64 0, i64 %19
  %21 = getelementptr inbounds nuw %struct.Location, ptr %20, i32 0, i32 0
  %22 = load i8, ptr %21, align 4
  %23 = zext i8 %22 to i32
  %24 = icmp ne i32 %23, 4
  br i1 %24, label %25, label %26
25:
  store i1 false, ptr %2, align 1
  br label %31
26:
  br label %27
27:
  %28 = load i32, ptr %4, align 4
  %29 = add nsw i32 %28, 1
  store i32 %29, ptr %4, align 4
  br label %5, !llvm.loop !19
30:
  store i1 true, ptr %2, align 1
  br label %31
31:
  %32 = load i1, ptr %2, align 1
  ret i1 %32
}
define internal i64 @padded(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load i64, ptr %2, align 8
  %4 = add i64 %3, 7
  %5 = and i64 %4, -8
  ret i64 %5
}
define internal i64 @least(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %5 = load i64, ptr %3, align 8
  %6 = load i64, ptr %4, align 8
  %7 = icmp ult i64 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i64, ptr %3, align 8
  br label %12
10:
  %11 = load i64, ptr %4, align 8
  br label %12
12:
  %13 = phi i64 [ %9, %8 ], [ %11, %10 ]
  ret i64 %13
}
define internal i64 @setting(ptr noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  %7 = load ptr, ptr %3, align 8
  %8 = call ptr @getenv(ptr noundef %7) #12
  store ptr %8, ptr %4, align 8
  %9 = load ptr, ptr %4, align 8
  %10 = icmp ne ptr %9, null
  br i1 %10, label %12, label %11
11:
  store i64 0, ptr %2, align 8
  br label %28
12:
  %13 = load ptr, ptr %4, align 8
  %14 = call i64 @strtoul(ptr noundef %13, ptr noundef %5, i32 noundef 10) #12
  store i64 %14, ptr %6, align 8
  %15 = load ptr, ptr %5, align 8
  %16 = load i8, ptr %15, align 1
  %17 = sext i8 %16 to i32
  %18 = icmp ne i32 %17, 0
  br i1 %18, label %24, label %19
19:
  %20 = load ptr, ptr %4, align 8
  %21 = load i8, ptr %20, align 1
  %22 = sext i8 %21 to i32
  %23 = icmp eq i32 %22, 45
  br i1 %23, label %24, label %26
24:
  %25 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef %25, ptr noundef @.str.8) #13
  unreachable
26:
  %27 = load i64, ptr %6, align 8
  store i64 %27, ptr %2, align 8
  br label %28
28:
  %29 = load i64, ptr %2, align 8
  ret i64 %29
}
declare ptr @getenv(ptr noundef) #3
declare i64 @strtoul(ptr noundef, ptr noundef, i32 noundef) #3
define internal { ptr, i64 } @next_space(i64 noundef %0) #0 {
  %2 = alloca %struct.Space, align 8
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  %5 = alloca %struct.Space, align 8
  %6 = alloca i64, align 8
  %7 = alloca %struct.Space, align 8
  store i64 %0, ptr %3, align 8
  %8 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %9 = icmp ne i64 %8, 0
  %10 = zext i1 %9 to i64
  %11 = select i1 %9, i32 65536, i32 8388608
  %12 = sext i32 %11 to i64
  store i64 %12, ptr %4, align 8
  br label %13
13:
  %14 = load i64, ptr %4, align 8
  %15 = udiv i64 %14, 2
  %16 = load i64, ptr %3, align 8
  %17 = icmp ult i64 %15, %16
  br i1 %17, label %18, label %21
18:
  %19 = load i64, ptr %4, align 8
  %20 = icmp ule i64 %19, 4611686018427387903
  br label %21
21:
  %22 = phi i1 [ false, %13 ], [ %20, %18 ]
  br i1 %22, label %23, label %26
23:
  %24 = load i64, ptr %4, align 8
  %25 = mul i64 %24, 2
  store i64 %25, ptr %4, align 8
  br label %13, !llvm.loop !20
26:
  %27 = load i64, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 8
  %28 = load i64, ptr %4, align 8
  %29 = load i64, ptr %3, align 8
  %30 = call i64 @greatest(i64 noundef %28, i64 noundef %29)
  %31 = icmp uge i64 %27, %30
  br i1 %31, label %32, label %40
32:
  %33 = load i64, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 8
  %34 = udiv i64 %33, 4
  %35 = load i64, ptr %4, align 8
  %36 = icmp ule i64 %34, %35
  br i1 %36, label %37, label %40
37:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %2, ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i64 16, i1 false)
  %38 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  store ptr null, ptr %38, align 8
  %39 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  store i64 0, ptr %39, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), ptr align 8 %5, i64 16, i1 false)
  br label %76
40:
  call void @release(ptr noundef getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2))
  %41 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %42 = load i64, ptr %4, align 8
  %43 = load i64, ptr %3, align 8
  %44 = icmp uge i64 %42, %43
  br i1 %44, label %45, label %48
45:
  %46 = load i64, ptr %4, align 8
  %47 = call ptr @map_pages(i64 noundef %46)
  br label %49
48:
  br label %49
49:
  %50 = phi ptr [ %47, %45 ], [ null, %48 ]
  store ptr %50, ptr %41, align 8
  %51 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 1
  %52 = load i64, ptr %4, align 8
  store i64 %52, ptr %51, align 8
  %53 = load i64, ptr %3, align 8
  %54 = load i64, ptr %3, align 8
  %55 = udiv i64 %54, 8
  %56 = add i64 %53, %55
  store i64 %56, ptr %6, align 8
  %57 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %58 = load ptr, ptr %57, align 8
  %59 = icmp ne ptr %58, null
  br i1 %59, label %70, label %60
60:
  %61 = load i64, ptr %6, align 8
  %62 = load i64, ptr %3, align 8
  %63 = icmp uge i64 %61, %62
  br i1 %63, label %64, label %70
64:
  %65 = getelementptr inbounds nuw %struct.Space, ptr %7, i32 0, i32 0
  %66 = load i64, ptr %6, align 8
  %67 = call ptr @map_pages(i64 noundef %66)
  store ptr %67, ptr %65, align 8
  %68 = getelementptr inbounds nuw %struct.Space, ptr %7, i32 0, i32 1
  %69 = load i64, ptr %6, align 8
  store i64 %69, ptr %68, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %2, ptr align 8 %7, i64 16, i1 false)
  br label %70
70:
  %71 = getelementptr inbounds nuw %struct.Space, ptr %2, i32 0, i32 0
  %72 = load ptr, ptr %71, align 8
  %73 = icmp ne ptr %72, null
  br i1 %73, label %75, label %74
74:
  call void @fail(ptr noundef @.str.3, ptr noundef @.str.10) #13
  unreachable
75:
  br label %76
76:
  %77 = load { ptr, i64 }, ptr %2, align 8
  ret { ptr, i64 } %77
}
define internal ptr @forward(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca i32, align 4
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca %struct.Header, align 8
  store ptr %0, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  %11 = load ptr, ptr %5, align 8
  store ptr %11, ptr %6, align 8
  %12 = load ptr, ptr %6, align 8
  %13 = getelementptr inbounds nuw %struct.Copying, ptr %12, i32 0, i32 0
  %14 = load ptr, ptr %4, align 8
  %15 = getelementptr inbounds nuw { ptr, i64 }, ptr %13, i32 0, i32 0
  %16 = load ptr, ptr %15, align 8
  %17 = getelementptr inbounds nuw { ptr, i64 }, ptr %13, i32 0, i32 1
  %18 = load i64, ptr %17, align 8
  %19 = call zeroext i1 @holds(ptr %16, i64 %18, ptr noundef %14)
  br i1 %19, label %46, label %20
20:
  store i32 0, ptr %7, align 4
  br label %21
21:
  %22 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %23 = icmp ne i64 %22, 0
  br i1 %23, label %24, label %27
24:
  %25 = load i32, ptr %7, align 4
  %26 = icmp slt i32 %25, 8
  br label %27
27:
  %28 = phi i1 [ false, %21 ], [ %26, %24 ]
  br i1 %28, label %29, label %44
29:
  %30 = load i32, ptr %7, align 4
  %31 = sext i32 %30 to i64
  %32 = getelementptr inbounds [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i64 0, i64 %31
  %33 = load ptr, ptr %4, align 8
  %34 = getelementptr inbounds nuw { ptr, i64 }, ptr %32, i32 0, i32 0
  %35 = load ptr, ptr %34, align 8
  %36 = getelementptr inbounds nuw { ptr, i64 }, ptr %32, i32 0, i32 1
  %37 = load i64, ptr %36, align 8
  %38 = call zeroext i1 @holds(ptr %35, i64 %37, ptr noundef %33)
  br i1 %38, label %39, label %40
39:
  call void @fail(ptr noundef @.str.11, ptr noundef @.str.1) #13
  unreachable
40:
  br label %41
41:
  %42 = load i32, ptr %7, align 4
  %43 = add nsw i32 %42, 1
  store i32 %43, ptr %7, align 4
  br label %21, !llvm.loop !21
44:
  %45 = load ptr, ptr %4, align 8
  store ptr %45, ptr %3, align 8
  br label %94
46:
  %47 = load ptr, ptr %4, align 8
  %48 = getelementptr inbounds %struct.Header, ptr %47, i64 -1
  store ptr %48, ptr %8, align 8
  %49 = load ptr, ptr %8, align 8
  %50 = getelementptr inbounds nuw %struct.Header, ptr %49, i32 0, i32 1
  %51 = load i64, ptr %50, align 8
  %52 = icmp ne i64 %51, 0
  br i1 %52, label %53, label %90
53:
  %54 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %55 = icmp ne i64 %54, 0
  br i1 %55, label %56, label %70
56:
  %57 = load ptr, ptr %6, align 8
  %58 = getelementptr inbounds nuw %struct.Copying, ptr %57, i32 0, i32 2
  %59 = load i64, ptr %58, align 8
  %60 = add i64 %59, 1
  store i64 %60, ptr %58, align 8
  %61 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %62 = add i64 %59, %61
  %63 = urem i64 %62, 3
  %64 = icmp ne i64 %63, 0
  br i1 %64, label %65, label %70
65:
  %66 = load ptr, ptr %6, align 8
  %67 = getelementptr inbounds nuw %struct.Copying, ptr %66, i32 0, i32 1
  %68 = load ptr, ptr %67, align 8
  %69 = getelementptr inbounds i8, ptr %68, i64 8
  store ptr %69, ptr %67, align 8
  br label %70
70:
  %71 = load ptr, ptr %6, align 8
  %72 = getelementptr inbounds nuw %struct.Copying, ptr %71, i32 0, i32 1
  %73 = load ptr, ptr %72, align 8
  %74 = load ptr, ptr %8, align 8
  %75 = load ptr, ptr %8, align 8
  %76 = getelementptr inbounds nuw %struct.Header, ptr %75, i32 0, i32 1
  %77 = load i64, ptr %76, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %73, ptr align 8 %74, i64 %77, i1 false)
  store ptr %73, ptr %9, align 8
  %78 = load ptr, ptr %8, align 8
  %79 = getelementptr inbounds nuw %struct.Header, ptr %78, i32 0, i32 1
  %80 = load i64, ptr %79, align 8
  %81 = load ptr, ptr %6, align 8
  %82 = getelementptr inbounds nuw %struct.Copying, ptr %81, i32 0, i32 1
  %83 = load ptr, ptr %82, align 8
  %84 = getelementptr inbounds nuw i8, ptr %83, i64 %80
  store ptr %84, ptr %82, align 8
  %85 = load ptr, ptr %8, align 8
  %86 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 0
  %87 = load ptr, ptr %9, align 8
  %88 = getelementptr inbounds %struct.Header, ptr %87, i64 1
  store ptr %88, ptr %86, align 8
  %89 = getelementptr inbounds nuw %struct.Header, ptr %10, i32 0, i32 1
  store i64 0, ptr %89, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %85, ptr align 8 %10, i64 16, i1 false)
  br label %90
90:
  %91 = load ptr, ptr %8, align 8
  %92 = getelementptr inbounds nuw %struct.Header, ptr %91, i32 0, i32 0
  %93 = load ptr, ptr %92, align 8
  store ptr %93, ptr %3, align 8
  br label %94
94:
  %95 = load ptr, ptr %3, align 8
  ret ptr %95
}
define internal void @forward_fields(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %9 = load ptr, ptr %3, align 8
  %10 = getelementptr inbounds %struct.Header, ptr %9, i64 1
  store ptr %10, ptr %5, align 8
  %11 = load ptr, ptr %3, align 8
  %12 = load ptr, ptr %3, align 8
  %13 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  %15 = getelementptr inbounds nuw i8, ptr %11, i64 %14
  store ptr %15, ptr %6, align 8
  %16 = load ptr, ptr %3, align 8
  %17 = getelementptr inbounds nuw %struct.Header, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 8
  store ptr %18, ptr %7, align 8
  store ptr @.str.1, ptr %8, align 8
  br label %19
19:
  %20 = load ptr, ptr %5, align 8
  %21 = load ptr, ptr %6, align 8
  %22 = icmp ult ptr %20, %21
  br i1 %22, label %23, label %61
23:
  %24 = load ptr, ptr %7, align 8
  %25 = load i8, ptr %24, align 1
  %26 = sext i8 %25 to i32
  %27 = icmp eq i32 %26, 42
  br i1 %27, label %28, label %31
28:
  %29 = load ptr, ptr %7, align 8
  %30 = getelementptr inbounds nuw i8, ptr %29, i32 1
  store ptr %30, ptr %7, align 8
  store ptr %30, ptr %8, align 8
  br label %31
31:
  %32 = load ptr, ptr %7, align 8
  %33 = load i8, ptr %32, align 1
  %34 = icmp ne i8 %33, 0
  br i1 %34, label %37, label %35
35:
  %36 = load ptr, ptr %8, align 8
  store ptr %36, ptr %7, align 8
  br label %37
37:
  %38 = load ptr, ptr %7, align 8
  %39 = load i8, ptr %38, align 1
  %40 = icmp ne i8 %39, 0
  br i1 %40, label %42, label %41
41:
  br label %61
42:
  %43 = load ptr, ptr %7, align 8
  %44 = getelementptr inbounds nuw i8, ptr %43, i32 1
  store ptr %44, ptr %7, align 8
  %45 = load i8, ptr %43, align 1
  %46 = sext i8 %45 to i32
  %47 = icmp eq i32 %46, 114
  br i1 %47, label %48, label %58
48:
  %49 = load ptr, ptr %5, align 8
  %50 = load ptr, ptr %49, align 8
  %51 = icmp ne ptr %50, null
  br i1 %51, label %52, label %58
52:
  %53 = load ptr, ptr %5, align 8
  %54 = load ptr, ptr %53, align 8
  %55 = load ptr, ptr %4, align 8
  %56 = call ptr @forward(ptr noundef %54, ptr noundef %55)
  %57 = load ptr, ptr %5, align 8
  store ptr %56, ptr %57, align 8
  br label %58
58:
  %59 = load ptr, ptr %5, align 8
  %60 = getelementptr inbounds nuw ptr, ptr %59, i32 1
  store ptr %60, ptr %5, align 8
  br label %19, !llvm.loop !22
61:
  ret void
}
define internal void @retire(ptr %0, i64 %1) #0 {
  %3 = alloca %struct.Space, align 8
  %4 = alloca ptr, align 8
  %5 = getelementptr inbounds nuw { ptr, i64 }, ptr %3, i32 0, i32 0
  store ptr %0, ptr %5, align 8
  %6 = getelementptr inbounds nuw { ptr, i64 }, ptr %3, i32 0, i32 1
  store i64 %1, ptr %6, align 8
  %7 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %8 = icmp ne i64 %7, 0
  br i1 %8, label %9, label %13
9:
  %10 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %11 = urem i64 %10, 8
  %12 = getelementptr inbounds nuw [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i64 0, i64 %11
  br label %14
13:
  br label %14
14:
  %15 = phi ptr [ %12, %9 ], [ getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), %13 ]
  store ptr %15, ptr %4, align 8
  %16 = load ptr, ptr %4, align 8
  call void @release(ptr noundef %16)
  %17 = load ptr, ptr %4, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %17, ptr align 8 %3, i64 16, i1 false)
  %18 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %19 = icmp ne i64 %18, 0
  br i1 %19, label %20, label %29
20:
  %21 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %22 = load ptr, ptr %21, align 8
  %23 = icmp ne ptr %22, null
  br i1 %23, label %24, label %29
24:
  %25 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  %26 = load ptr, ptr %25, align 8
  %27 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  %28 = load i64, ptr %27, align 8
  call void @revoke_pages(ptr noundef %26, i64 noundef %28)
  br label %29
29:
  ret void
}
define internal i64 @greatest(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  store i64 %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %5 = load i64, ptr %3, align 8
  %6 = load i64, ptr %4, align 8
  %7 = icmp ugt i64 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i64, ptr %3, align 8
  br label %12
10:
  %11 = load i64, ptr %4, align 8
  br label %12
12:
  %13 = phi i64 [ %9, %8 ], [ %11, %10 ]
  ret i64 %13
}
define internal void @release(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca %struct.Space, align 8
  store ptr %0, ptr %2, align 8
  %4 = load ptr, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 8
  %7 = icmp ne ptr %6, null
  br i1 %7, label %8, label %15
8:
  %9 = load ptr, ptr %2, align 8
  %10 = getelementptr inbounds nuw %struct.Space, ptr %9, i32 0, i32 0
  %11 = load ptr, ptr %10, align 8
  %12 = load ptr, ptr %2, align 8
  %13 = getelementptr inbounds nuw %struct.Space, ptr %12, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  call void @unmap_pages(ptr noundef %11, i64 noundef %14)
  br label %15
15:
  %16 = load ptr, ptr %2, align 8
  %17 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr null, ptr %17, align 8
  %18 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i64 0, ptr %18, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %16, ptr align 8 %3, i64 16, i1 false)
  ret void
}
define internal ptr @map_pages(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca ptr, align 8
  store i64 %0, ptr %2, align 8
  %4 = load i64, ptr %2, align 8
  %5 = call ptr @mmap(ptr noundef null, i64 noundef %4, i32 noundef 3, i32 noundef 34, i32 noundef -1, i64 noundef 0) #12
  store ptr %5, ptr %3, align 8
  %6 = load ptr, ptr %3, align 8
  %7 = icmp eq ptr %6, inttoptr (i64 -1 to ptr)
  br i1 %7, label %8, label %9
8:
  br label %11
9:
  %10 = load ptr, ptr %3, align 8
  br label %11
11:
  %12 = phi ptr [ null, %8 ], [ %10, %9 ]
  ret ptr %12
}
define internal void @unmap_pages(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = load i64, ptr %4, align 8
  %7 = call i32 @munmap(ptr noundef %5, i64 noundef %6) #12
  ret void
}
declare i32 @munmap(ptr noundef, i64 noundef) #3
declare ptr @mmap(ptr noundef, i64 noundef, i32 noundef, i32 noundef, i32 noundef, i64 noundef) #3
define internal zeroext i1 @holds(ptr %0, i64 %1, ptr noundef %2) #0 {
  %4 = alloca %struct.Space, align 8
  %5 = alloca ptr, align 8
  %6 = getelementptr inbounds nuw { ptr, i64 }, ptr %4, i32 0, i32 0
  store ptr %0, ptr %6, align 8
  %7 = getelementptr inbounds nuw { ptr, i64 }, ptr %4, i32 0, i32 1
  store i64 %1, ptr %7, align 8
  store ptr %2, ptr %5, align 8
  %8 = load ptr, ptr %5, align 8
  %9 = ptrtoint ptr %8 to i64
  %10 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %11 = load ptr, ptr %10, align 8
  %12 = ptrtoint ptr %11 to i64
  %13 = sub i64 %9, %12
  %14 = sub i64 %13, 1
  %15 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 1
  %16 = load i64, ptr %15, align 8
  %17 = icmp ult i64 %14, %16
  ret i1 %17
}
define internal void @revoke_pages(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = load i64, ptr %4, align 8
  %7 = call ptr @mmap(ptr noundef %5, i64 noundef %6, i32 noundef 0, i32 noundef 50, i32 noundef -1, i64 noundef 0) #12
  ret void
}
declare ptr @realloc(ptr noundef, i64 noundef) #8
declare i32 @fflush(ptr noundef) #7
declare i32 @fputs(ptr noundef, ptr noundef) #7
declare void @_Exit(i32 noundef) #9
declare i32 @_Unwind_Backtrace(ptr noundef, ptr noundef) #7
define internal i32 @visit_frame(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %6 = load ptr, ptr %4, align 8
  store ptr %6, ptr %5, align 8
  %7 = load ptr, ptr %3, align 8
  %8 = call i64 @_Unwind_GetIP(ptr noundef %7)
  %9 = load ptr, ptr %5, align 8
  %10 = getelementptr inbounds nuw %struct.Walk, ptr %9, i32 0, i32 1
  store i64 %8, ptr %10, align 8
  %11 = load ptr, ptr %5, align 8
  %12 = getelementptr inbounds nuw %struct.Walk, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 8
  %14 = load ptr, ptr %3, align 8
  %15 = load ptr, ptr %5, align 8
  %16 = getelementptr inbounds nuw %struct.Walk, ptr %15, i32 0, i32 1
  %17 = load i64, ptr %16, align 8
  call void @gather(ptr noundef %13, ptr noundef %14, i64 noundef %17)
  ret i32 0
}
declare i64 @getauxval(i64 noundef) #3
declare i64 @_Unwind_GetIP(ptr noundef) #7
define internal void @gather(ptr noundef %0, ptr noundef %1, i64 noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca ptr, align 8
  %11 = alloca ptr, align 8
  %12 = alloca ptr, align 8
  %13 = alloca ptr, align 8
  %14 = alloca i64, align 8
  store ptr %0, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store i64 %2, ptr %6, align 8
  %15 = load i64, ptr %6, align 8
  %16 = call ptr @find_record(i64 noundef %15)
  store ptr %16, ptr %7, align 8
  %17 = load ptr, ptr %7, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %20, label %19
19:
  br label %102
20:
  %21 = load ptr, ptr %7, align 8
  %22 = getelementptr inbounds nuw %struct.Record, ptr %21, i32 0, i32 4
  %23 = getelementptr inbounds [0 x %struct.Location], ptr %22, i64 0, i64 0
  %24 = getelementptr inbounds %struct.Location, ptr %23, i64 3
  store ptr %24, ptr %8, align 8
  %25 = load ptr, ptr %7, align 8
  %26 = getelementptr inbounds nuw %struct.Record, ptr %25, i32 0, i32 4
  %27 = getelementptr inbounds [0 x %struct.Location], ptr %26, i64 0, i64 0
  %28 = load ptr, ptr %7, align 8
  %29 = getelementptr inbounds nuw %struct.Record, ptr %28, i32 0, i32 3
  %30 = load i16, ptr %29, align 2
  %31 = zext i16 %30 to i32
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds %struct.Location, ptr %27, i64 %32
  store ptr %33, ptr %9, align 8
  %34 = load ptr, ptr %8, align 8
  %35 = getelementptr inbounds %struct.Location, ptr %34, i64 -1
  %36 = getelementptr inbounds nuw %struct.Location, ptr %35, i32 0, i32 5
  %37 = load i32, ptr %36, align 4
  %38 = load ptr, ptr %8, align 8
  %39 = sext i32 %37 to i64
  %40 = getelementptr inbounds %struct.Location, ptr %38, i64 %39
  store ptr %40, ptr %8, align 8
  br label %41
41:
  %42 = load ptr, ptr %8, align 8
  %43 = load ptr, ptr %9, align 8
  %44 = icmp ult ptr %42, %43
  br i1 %44, label %45, label %102
45:
  %46 = load ptr, ptr %8, align 8
  %47 = getelementptr inbounds nuw %struct.Location, ptr %46, i32 1
  store ptr %47, ptr %8, align 8
  store ptr %46, ptr %10, align 8
  %48 = load ptr, ptr %10, align 8
  %49 = getelementptr inbounds nuw %struct.Location, ptr %48, i32 0, i32 0
  %50 = load i8, ptr %49, align 4
  %51 = zext i8 %50 to i32
  %52 = icmp eq i32 %51, 2
  br i1 %52, label %53, label %60
53:
  %54 = load ptr, ptr %5, align 8
  %55 = load ptr, ptr %10, align 8
  %56 = call ptr @place_of(ptr noundef %54, ptr noundef %55)
  store ptr %56, ptr %11, align 8
  %57 = load ptr, ptr %4, align 8
  %58 = load ptr, ptr %11, align 8
  %59 = load ptr, ptr %11, align 8
  call void @add_stack_root(ptr noundef %57, ptr noundef %58, ptr noundef %59)
  br label %41, !llvm.loop !23
60:
  %61 = load ptr, ptr %8, align 8
  %62 = getelementptr inbounds nuw %struct.Location, ptr %61, i32 1
  store ptr %62, ptr %8, align 8
  store ptr %61, ptr %12, align 8
  %63 = load ptr, ptr %10, align 8
  %64 = getelementptr inbounds nuw %struct.Location, ptr %63, i32 0, i32 0
  %65 = load i8, ptr %64, align 4
  %66 = zext i8 %65 to i32
  %67 = icmp sge i32 %66, 4
  br i1 %67, label %68, label %69
68:
  br label %41, !llvm.loop !23
69:
  %70 = load ptr, ptr %5, align 8
  %71 = load ptr, ptr %10, align 8
  %72 = call ptr @place_of(ptr noundef %70, ptr noundef %71)
  store ptr %72, ptr %13, align 8
  %73 = load ptr, ptr %12, align 8
  %74 = getelementptr inbounds nuw %struct.Location, ptr %73, i32 0, i32 0
  %75 = load i8, ptr %74, align 4
  %76 = zext i8 %75 to i32
  %77 = icmp slt i32 %76, 4
  br i1 %77, label %78, label %100
78:
  store i64 0, ptr %14, align 8
  br label %79
79:
  %80 = load i64, ptr %14, align 8
  %81 = load ptr, ptr %12, align 8
  %82 = getelementptr inbounds nuw %struct.Location, ptr %81, i32 0, i32 2
  %83 = load i16, ptr %82, align 2
  %84 = zext i16 %83 to i64
  %85 = icmp ult i64 %80, %84
  br i1 %85, label %86, label %99
86:
  %87 = load ptr, ptr %4, align 8
  %88 = load ptr, ptr %13, align 8
  %89 = load i64, ptr %14, align 8
  %90 = getelementptr inbounds nuw i8, ptr %88, i64 %89
  %91 = load ptr, ptr %5, align 8
  %92 = load ptr, ptr %12, align 8
  %93 = call ptr @place_of(ptr noundef %91, ptr noundef %92)
  %94 = load i64, ptr %14, align 8
  %95 = getelementptr inbounds nuw i8, ptr %93, i64 %94
  call void @add_stack_root(ptr noundef %87, ptr noundef %90, ptr noundef %95)
  br label %96
96:
  %97 = load i64, ptr %14, align 8
  %98 = add i64 %97, 8
  store i64 %98, ptr %14, align 8
  br label %79, !llvm.loop !24
99:
  br label %101
100:
  br label %101
101:
  br label %41, !llvm.loop !23
102:
  ret void
}
define internal ptr @find_record(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca %struct.Site, align 8
  %4 = alloca ptr, align 8
  store i64 %0, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 0
  %6 = load i64, ptr %2, align 8
  store i64 %6, ptr %5, align 8
  %7 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 1
  store ptr null, ptr %7, align 8
  %8 = load i64, ptr @site_count, align 8
  %9 = icmp ne i64 %8, 0
  br i1 %9, label %10, label %14
10:
  %11 = load ptr, ptr @sites, align 8
  %12 = load i64, ptr @site_count, align 8
  %13 = call ptr @bsearch(ptr noundef %3, ptr noundef %11, i64 noundef %12, i64 noundef 16, ptr noundef @compare_sites)
  br label %15
14:
  br label %15
15:
  %16 = phi ptr [ %13, %10 ], [ null, %14 ]
  store ptr %16, ptr %4, align 8
  %17 = load ptr, ptr %4, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %23
19:
  %20 = load ptr, ptr %4, align 8
  %21 = getelementptr inbounds nuw %struct.Site, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 8
  br label %24
23:
  br label %24
24:
  %25 = phi ptr [ %22, %19 ], [ null, %23 ]
  ret ptr %25
}
define internal ptr @place_of(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %0, ptr %3, align 8
  store ptr %1, ptr %4, align 8
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.Location, ptr %5, i32 0, i32 0
  %7 = load i8, ptr %6, align 4
  %8 = zext i8 %7 to i32
  %9 = icmp eq i32 %8, 1
  br i1 %9, label %10, label %11
10:
  call void @fail(ptr noundef @.str.17, ptr noundef @.str.1) #13
  unreachable
11:
  %12 = load ptr, ptr %3, align 8
  %13 = load ptr, ptr %4, align 8
  %14 = getelementptr inbounds nuw %struct.Location, ptr %13, i32 0, i32 3
  %15 = load i16, ptr %14, align 4
  %16 = zext i16 %15 to i32
  %17 = call i64 @frame_register(ptr noundef %12, i32 noundef %16)
  %18 = load ptr, ptr %4, align 8
  %19 = getelementptr inbounds nuw %struct.Location, ptr %18, i32 0, i32 5
  %20 = load i32, ptr %19, align 4
  %21 = sext i32 %20 to i64
  %22 = add i64 %17, %21
  %23 = inttoptr i64 %22 to ptr
  ret ptr %23
}
define internal void @add_stack_root(ptr noundef %0, ptr noundef %1, ptr noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca i64, align 8
  %8 = alloca %struct.Root, align 8
  store ptr %0, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store ptr %2, ptr %6, align 8
  %9 = load ptr, ptr %5, align 8
  %10 = call i64 @read_word(ptr noundef %9)
  store i64 %10, ptr %7, align 8
  %11 = load i64, ptr %7, align 8
  %12 = icmp ne i64 %11, 0
  br i1 %12, label %14, label %13
13:
  br label %41
14:
  %15 = load ptr, ptr %4, align 8
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %15, i32 0, i32 0
  %17 = load ptr, ptr %16, align 8
  %18 = load ptr, ptr %4, align 8
  %19 = getelementptr inbounds nuw %struct.Roots, ptr %18, i32 0, i32 1
  %20 = load i64, ptr %19, align 8
  %21 = call ptr @with_room(ptr noundef %17, i64 noundef %20, i64 noundef 24)
  %22 = load ptr, ptr %4, align 8
  %23 = getelementptr inbounds nuw %struct.Roots, ptr %22, i32 0, i32 0
  store ptr %21, ptr %23, align 8
  %24 = load ptr, ptr %4, align 8
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %24, i32 0, i32 0
  %26 = load ptr, ptr %25, align 8
  %27 = load ptr, ptr %4, align 8
  %28 = getelementptr inbounds nuw %struct.Roots, ptr %27, i32 0, i32 1
  %29 = load i64, ptr %28, align 8
  %30 = add i64 %29, 1
  store i64 %30, ptr %28, align 8
  %31 = getelementptr inbounds nuw %struct.Root, ptr %26, i64 %29
  %32 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 0
  %33 = load ptr, ptr %6, align 8
  store ptr %33, ptr %32, align 8
  %34 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 1
  %35 = load i64, ptr %7, align 8
  store i64 %35, ptr %34, align 8
  %36 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 2
  %37 = load ptr, ptr %6, align 8
  %38 = call i64 @read_word(ptr noundef %37)
  %39 = load i64, ptr %7, align 8
  %40 = sub i64 %38, %39
  store i64 %40, ptr %36, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %31, ptr align 8 %8, i64 24, i1 false)
  br label %41
41:
  ret void
}
define available_externally ptr @bsearch(ptr noundef nonnull %0, ptr noundef nonnull %1, i64 noundef %2, i64 noundef %3, ptr noundef nonnull %4) #10 {
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  %9 = alloca i64, align 8
  %10 = alloca i64, align 8
  %11 = alloca ptr, align 8
  %12 = alloca i64, align 8
  %13 = alloca i64, align 8
  %14 = alloca i64, align 8
  %15 = alloca ptr, align 8
  %16 = alloca i32, align 4
  store ptr %0, ptr %7, align 8
  store ptr %1, ptr %8, align 8
  store i64 %2, ptr %9, align 8
  store i64 %3, ptr %10, align 8
  store ptr %4, ptr %11, align 8
  store i64 0, ptr %12, align 8
  %17 = load i64, ptr %9, align 8
  store i64 %17, ptr %13, align 8
  br label %18
18:
  %19 = load i64, ptr %12, align 8
  %20 = load i64, ptr %13, align 8
  %21 = icmp ult i64 %19, %20
  br i1 %21, label %22, label %50
22:
  %23 = load i64, ptr %12, align 8
  %24 = load i64, ptr %13, align 8
  %25 = add i64 %23, %24
  %26 = udiv i64 %25, 2
  store i64 %26, ptr %14, align 8
  %27 = load ptr, ptr %8, align 8
  %28 = load i64, ptr %14, align 8
  %29 = load i64, ptr %10, align 8
  %30 = mul i64 %28, %29
  %31 = getelementptr inbounds nuw i8, ptr %27, i64 %30
  store ptr %31, ptr %15, align 8
  %32 = load ptr, ptr %11, align 8
  %33 = load ptr, ptr %7, align 8
  %34 = load ptr, ptr %15, align 8
  %35 = call i32 %32(ptr noundef %33, ptr noundef %34)
  store i32 %35, ptr %16, align 4
  %36 = load i32, ptr %16, align 4
  %37 = icmp slt i32 %36, 0
  br i1 %37, label %38, label %40
38:
  %39 = load i64, ptr %14, align 8
  store i64 %39, ptr %13, align 8
  br label %49
40:
  %41 = load i32, ptr %16, align 4
  %42 = icmp sgt i32 %41, 0
  br i1 %42, label %43, label %46
43:
  %44 = load i64, ptr %14, align 8
  %45 = add i64 %44, 1
  store i64 %45, ptr %12, align 8
  br label %48
46:
  %47 = load ptr, ptr %15, align 8
  store ptr %47, ptr %6, align 8
  br label %51
48:
  br label %49
49:
  br label %18, !llvm.loop !25
50:
  store ptr null, ptr %6, align 8
  br label %51
51:
  %52 = load ptr, ptr %6, align 8
  ret ptr %52
}
define internal i64 @frame_register(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  %5 = alloca i8, align 1
  store ptr %0, ptr %3, align 8
  store i32 %1, ptr %4, align 4
  %6 = load i32, ptr %4, align 4
  %7 = icmp eq i32 %6, 7
  %8 = zext i1 %7 to i8
  store i8 %8, ptr %5, align 1
  %9 = load i8, ptr %5, align 1, !range !3, !noundef !4
  %10 = trunc i8 %9 to i1
  br i1 %10, label %11, label %14
11:
  %12 = load ptr, ptr %3, align 8
  %13 = call i64 @_Unwind_GetCFA(ptr noundef %12)
  br label %18
14:
  %15 = load ptr, ptr %3, align 8
  %16 = load i32, ptr %4, align 4
  %17 = call i64 @_Unwind_GetGR(ptr noundef %15, i32 noundef %16)
  br label %18
18:
  %19 = phi i64 [ %13, %11 ], [ %17, %14 ]
  ret i64 %19
}
declare i64 @_Unwind_GetCFA(ptr noundef) #7
declare i64 @_Unwind_GetGR(ptr noundef, i32 noundef) #7
define internal i64 @read_word(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  %4 = load ptr, ptr %2, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 1 %4, i64 8, i1 false)
  %5 = load i64, ptr %3, align 8
  ret i64 %5
}
define internal void @list_images() #0 {
  %1 = call i32 @dl_iterate_phdr(ptr noundef @visit_image, ptr noundef null)
  ret void
}
declare i32 @dl_iterate_phdr(ptr noundef, ptr noundef) #7
define internal i32 @visit_image(ptr noundef %0, i64 noundef %1, ptr noundef %2) #0 {
  %4 = alloca i32, align 4
  %5 = alloca ptr, align 8
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca %struct.Image, align 8
  %9 = alloca i64, align 8
  %10 = alloca ptr, align 8
  %11 = alloca i8, align 1
  store ptr %0, ptr %5, align 8
  store i64 %1, ptr %6, align 8
  store ptr %2, ptr %7, align 8
  %12 = load i64, ptr %6, align 8
  %13 = load ptr, ptr %7, align 8
  %14 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %15 = load ptr, ptr %5, align 8
  %16 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %15, i32 0, i32 2
  %17 = load ptr, ptr %16, align 8
  %18 = ptrtoint ptr %17 to i64
  store i64 %18, ptr %14, align 8
  %19 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  store i64 0, ptr %19, align 8
  store i64 0, ptr %9, align 8
  br label %20
20:
  %21 = load i64, ptr %9, align 8
  %22 = load ptr, ptr %5, align 8
  %23 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %22, i32 0, i32 3
  %24 = load i16, ptr %23, align 8
  %25 = zext i16 %24 to i64
  %26 = icmp ult i64 %21, %25
  br i1 %26, label %27, label %43
27:
  %28 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  %29 = load i64, ptr %28, align 8
  %30 = mul i64 31, %29
  %31 = load ptr, ptr %5, align 8
  %32 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %31, i32 0, i32 2
  %33 = load ptr, ptr %32, align 8
  %34 = load i64, ptr %9, align 8
  %35 = getelementptr inbounds nuw %struct.Elf64_Phdr, ptr %33, i64 %34
  %36 = getelementptr inbounds nuw %struct.Elf64_Phdr, ptr %35, i32 0, i32 6
  %37 = load i64, ptr %36, align 8
  %38 = add i64 %30, %37
  %39 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 1
  store i64 %38, ptr %39, align 8
  br label %40
40:
  %41 = load i64, ptr %9, align 8
  %42 = add i64 %41, 1
  store i64 %42, ptr %9, align 8
  br label %20, !llvm.loop !26
43:
  %44 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 0
  %45 = load i64, ptr %44, align 8
  %46 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 1
  %47 = load i64, ptr %46, align 8
  %48 = call zeroext i1 @is_known_image(i64 %45, i64 %47)
  br i1 %48, label %55, label %49
49:
  %50 = getelementptr inbounds nuw %struct.Image, ptr %8, i32 0, i32 0
  %51 = load i64, ptr %50, align 8
  %52 = call i64 @getauxval(i64 noundef 33) #12
  %53 = sub i64 %51, %52
  %54 = icmp ult i64 %53, 4096
  br i1 %54, label %55, label %56
55:
  store i32 0, ptr %4, align 4
  br label %99
56:
  %57 = load ptr, ptr %5, align 8
  %58 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %57, i32 0, i32 1
  %59 = load ptr, ptr %58, align 8
  %60 = load i8, ptr %59, align 1
  %61 = sext i8 %60 to i32
  %62 = icmp ne i32 %61, 0
  br i1 %62, label %63, label %67
63:
  %64 = load ptr, ptr %5, align 8
  %65 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %64, i32 0, i32 1
  %66 = load ptr, ptr %65, align 8
  br label %69
67:
  %68 = load ptr, ptr @program_invocation_name, align 8
  br label %69
69:
  %70 = phi ptr [ %66, %63 ], [ %68, %67 ]
  store ptr %70, ptr %10, align 8
  %71 = load ptr, ptr %5, align 8
  %72 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %71, i32 0, i32 1
  %73 = load ptr, ptr %72, align 8
  %74 = load i8, ptr %73, align 1
  %75 = icmp ne i8 %74, 0
  br i1 %75, label %83, label %76
76:
  %77 = load ptr, ptr %5, align 8
  %78 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 0
  %79 = load i64, ptr %78, align 8
  %80 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 1
  %81 = load i64, ptr %80, align 8
  %82 = call zeroext i1 @read_image(ptr noundef @.str.18, ptr noundef %77, i64 %79, i64 %81)
  br i1 %82, label %91, label %83
83:
  %84 = load ptr, ptr %10, align 8
  %85 = load ptr, ptr %5, align 8
  %86 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 0
  %87 = load i64, ptr %86, align 8
  %88 = getelementptr inbounds nuw { i64, i64 }, ptr %8, i32 0, i32 1
  %89 = load i64, ptr %88, align 8
  %90 = call zeroext i1 @read_image(ptr noundef %84, ptr noundef %85, i64 %87, i64 %89)
  br label %91
91:
  %92 = phi i1 [ true, %76 ], [ %90, %83 ]
  %93 = zext i1 %92 to i8
  store i8 %93, ptr %11, align 1
  %94 = load i8, ptr %11, align 1, !range !3, !noundef !4
  %95 = trunc i8 %94 to i1
  br i1 %95, label %98, label %96
96:
  %97 = load ptr, ptr %10, align 8
  call void @fail(ptr noundef @.str.19, ptr noundef %97) #13
  unreachable
98:
  store i32 0, ptr %4, align 4
  br label %99
99:
  %100 = load i32, ptr %4, align 4
  ret i32 %100
}
define internal zeroext i1 @is_known_image(i64 %0, i64 %1) #0 {
  %3 = alloca %struct.Image, align 8
  %4 = alloca i8, align 1
  %5 = alloca i64, align 8
  %6 = getelementptr inbounds nuw { i64, i64 }, ptr %3, i32 0, i32 0
  store i64 %0, ptr %6, align 8
  %7 = getelementptr inbounds nuw { i64, i64 }, ptr %3, i32 0, i32 1
  store i64 %1, ptr %7, align 8
  store i8 0, ptr %4, align 1
  store i64 0, ptr %5, align 8
  br label %8
8:
  %9 = load i64, ptr %5, align 8
  %10 = load i64, ptr @table_count, align 8
  %11 = icmp ult i64 %9, %10
  br i1 %11, label %12, label %41
12:
  %13 = load ptr, ptr @tables, align 8
  %14 = load i64, ptr %5, align 8
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i64 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 0
  %17 = getelementptr inbounds nuw %struct.Image, ptr %16, i32 0, i32 0
  %18 = load i64, ptr %17, align 8
  %19 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 0
  %20 = load i64, ptr %19, align 8
  %21 = icmp eq i64 %18, %20
  br i1 %21, label %22, label %37
22:
  %23 = load ptr, ptr @tables, align 8
  %24 = load i64, ptr %5, align 8
  %25 = getelementptr inbounds nuw %struct.Table, ptr %23, i64 %24
  %26 = getelementptr inbounds nuw %struct.Table, ptr %25, i32 0, i32 0
  %27 = getelementptr inbounds nuw %struct.Image, ptr %26, i32 0, i32 1
  %28 = load i64, ptr %27, align 8
  %29 = getelementptr inbounds nuw %struct.Image, ptr %3, i32 0, i32 1
  %30 = load i64, ptr %29, align 8
  %31 = icmp eq i64 %28, %30
  br i1 %31, label %32, label %37
32:
  %33 = load ptr, ptr @tables, align 8
  %34 = load i64, ptr %5, align 8
  %35 = getelementptr inbounds nuw %struct.Table, ptr %33, i64 %34
  %36 = getelementptr inbounds nuw %struct.Table, ptr %35, i32 0, i32 3
  store i8 1, ptr %36, align 8
  store i8 1, ptr %4, align 1
  br label %37
37:
  br label %38
38:
  %39 = load i64, ptr %5, align 8
  %40 = add i64 %39, 1
  store i64 %40, ptr %5, align 8
  br label %8, !llvm.loop !27
41:
  %42 = load i8, ptr %4, align 1, !range !3, !noundef !4
  %43 = trunc i8 %42 to i1
  ret i1 %43
}
define internal zeroext i1 @read_image(ptr noundef %0, ptr noundef %1, i64 %2, i64 %3) #0 {
  %5 = alloca i1, align 1
  %6 = alloca %struct.Image, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  %9 = alloca i32, align 4
  %10 = alloca i64, align 8
  %11 = alloca i64, align 8
  %12 = alloca ptr, align 8
  %13 = alloca ptr, align 8
  %14 = alloca i8, align 1
  %15 = getelementptr inbounds nuw { i64, i64 }, ptr %6, i32 0, i32 0
  store i64 %2, ptr %15, align 8
  %16 = getelementptr inbounds nuw { i64, i64 }, ptr %6, i32 0, i32 1
  store i64 %3, ptr %16, align 8
  store ptr %0, ptr %7, align 8
  store ptr %1, ptr %8, align 8
  %17 = load ptr, ptr %7, align 8
  %18 = call i32 (ptr, i32, ...) @open(ptr noundef %17, i32 noundef 524288)
  store i32 %18, ptr %9, align 4
  %19 = load i32, ptr %9, align 4
  %20 = icmp slt i32 %19, 0
  br i1 %20, label %21, label %22
21:
  store i1 false, ptr %5, align 1
  br label %88
22:
  %23 = load i32, ptr %9, align 4
  %24 = call i64 @lseek(i32 noundef %23, i64 noundef 0, i32 noundef 2) #12
  store i64 %24, ptr %10, align 8
  %25 = load ptr, ptr %8, align 8
  %26 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %25, i32 0, i32 3
  %27 = load i16, ptr %26, align 8
  %28 = zext i16 %27 to i64
  %29 = mul i64 %28, 56
  store i64 %29, ptr %11, align 8
  %30 = load i64, ptr %10, align 8
  %31 = load i32, ptr %9, align 4
  %32 = call ptr @mmap(ptr noundef null, i64 noundef %30, i32 noundef 1, i32 noundef 2, i32 noundef %31, i64 noundef 0) #12
  store ptr %32, ptr %12, align 8
  %33 = load i32, ptr %9, align 4
  %34 = call i32 @close(i32 noundef %33)
  %35 = load ptr, ptr %12, align 8
  %36 = icmp eq ptr %35, inttoptr (i64 -1 to ptr)
  br i1 %36, label %37, label %38
37:
  store i1 false, ptr %5, align 1
  br label %88
38:
  %39 = load ptr, ptr %12, align 8
  store ptr %39, ptr %13, align 8
  %40 = load i64, ptr %10, align 8
  %41 = load i64, ptr %11, align 8
  %42 = icmp uge i64 %40, %41
  br i1 %42, label %43, label %70
43:
  %44 = load ptr, ptr %13, align 8
  %45 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %44, i32 0, i32 5
  %46 = load i64, ptr %45, align 8
  %47 = load i64, ptr %10, align 8
  %48 = load i64, ptr %11, align 8
  %49 = sub i64 %47, %48
  %50 = icmp ule i64 %46, %49
  br i1 %50, label %51, label %70
51:
  %52 = load ptr, ptr %13, align 8
  %53 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %52, i32 0, i32 12
  %54 = load i16, ptr %53, align 4
  %55 = zext i16 %54 to i32
  %56 = icmp sgt i32 %55, 0
  br i1 %56, label %57, label %70
57:
  %58 = load ptr, ptr %12, align 8
  %59 = load ptr, ptr %13, align 8
  %60 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %59, i32 0, i32 5
  %61 = load i64, ptr %60, align 8
  %62 = getelementptr inbounds nuw i8, ptr %58, i64 %61
  %63 = load ptr, ptr %8, align 8
  %64 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %63, i32 0, i32 2
  %65 = load ptr, ptr %64, align 8
  %66 = load i64, ptr %11, align 8
  %67 = call i32 @memcmp(ptr noundef %62, ptr noundef %65, i64 noundef %66) #16
  %68 = icmp ne i32 %67, 0
  %69 = xor i1 %68, true
  br label %70
70:
  %71 = phi i1 [ false, %51 ], [ false, %43 ], [ false, %38 ], [ %69, %57 ]
  %72 = zext i1 %71 to i8
  store i8 %72, ptr %14, align 1
  %73 = load i8, ptr %14, align 1, !range !3, !noundef !4
  %74 = trunc i8 %73 to i1
  br i1 %74, label %75, label %82
75:
  %76 = load ptr, ptr %12, align 8
  %77 = load ptr, ptr %8, align 8
  %78 = getelementptr inbounds nuw { i64, i64 }, ptr %6, i32 0, i32 0
  %79 = load i64, ptr %78, align 8
  %80 = getelementptr inbounds nuw { i64, i64 }, ptr %6, i32 0, i32 1
  %81 = load i64, ptr %80, align 8
  call void @add_sections(ptr noundef %76, ptr noundef %77, i64 %79, i64 %81)
  br label %82
82:
  %83 = load ptr, ptr %12, align 8
  %84 = load i64, ptr %10, align 8
  %85 = call i32 @munmap(ptr noundef %83, i64 noundef %84) #12
  %86 = load i8, ptr %14, align 1, !range !3, !noundef !4
  %87 = trunc i8 %86 to i1
  store i1 %87, ptr %5, align 1
  br label %88
88:
  %89 = load i1, ptr %5, align 1
  ret i1 %89
}
declare i32 @open(ptr noundef, i32 noundef, ...) #7
declare i64 @lseek(i32 noundef, i64 noundef, i32 noundef) #3
declare i32 @close(i32 noundef) #7
declare i32 @memcmp(ptr noundef, ptr noundef, i64 noundef) #11
define internal void @add_sections(ptr noundef %0, ptr noundef %1, i64 %2, i64 %3) #0 {
  %5 = alloca %struct.Image, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca i64, align 8
  %11 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 0
  store i64 %2, ptr %11, align 8
  %12 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 1
  store i64 %3, ptr %12, align 8
  store ptr %0, ptr %6, align 8
  store ptr %1, ptr %7, align 8
  %13 = load ptr, ptr %6, align 8
  store ptr %13, ptr %8, align 8
  %14 = load ptr, ptr %6, align 8
  %15 = load ptr, ptr %8, align 8
  %16 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %15, i32 0, i32 6
  %17 = load i64, ptr %16, align 8
  %18 = getelementptr inbounds nuw i8, ptr %14, i64 %17
  store ptr %18, ptr %9, align 8
  %19 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 0
  %20 = load i64, ptr %19, align 8
  %21 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 1
  %22 = load i64, ptr %21, align 8
  call void @add_table(i64 %20, i64 %22, ptr noundef null, i64 noundef 0)
  store i64 0, ptr %10, align 8
  br label %23
23:
  %24 = load i64, ptr %10, align 8
  %25 = load ptr, ptr %8, align 8
  %26 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %25, i32 0, i32 12
  %27 = load i16, ptr %26, align 4
  %28 = zext i16 %27 to i64
  %29 = icmp ult i64 %24, %28
  br i1 %29, label %30, label %74
30:
  %31 = load ptr, ptr %6, align 8
  %32 = load ptr, ptr %9, align 8
  %33 = load ptr, ptr %8, align 8
  %34 = getelementptr inbounds nuw %struct.Elf64_Ehdr, ptr %33, i32 0, i32 13
  %35 = load i16, ptr %34, align 2
  %36 = zext i16 %35 to i64
  %37 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %32, i64 %36
  %38 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %37, i32 0, i32 4
  %39 = load i64, ptr %38, align 8
  %40 = getelementptr inbounds nuw i8, ptr %31, i64 %39
  %41 = load ptr, ptr %9, align 8
  %42 = load i64, ptr %10, align 8
  %43 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %41, i64 %42
  %44 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %43, i32 0, i32 0
  %45 = load i32, ptr %44, align 8
  %46 = zext i32 %45 to i64
  %47 = getelementptr inbounds nuw i8, ptr %40, i64 %46
  %48 = call i32 @strcmp(ptr noundef %47, ptr noundef @.str.20) #16
  %49 = icmp ne i32 %48, 0
  br i1 %49, label %70, label %50
50:
  %51 = load ptr, ptr %7, align 8
  %52 = getelementptr inbounds nuw %struct.dl_phdr_info, ptr %51, i32 0, i32 0
  %53 = load i64, ptr %52, align 8
  %54 = load ptr, ptr %9, align 8
  %55 = load i64, ptr %10, align 8
  %56 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %54, i64 %55
  %57 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %56, i32 0, i32 3
  %58 = load i64, ptr %57, align 8
  %59 = add i64 %53, %58
  %60 = inttoptr i64 %59 to ptr
  %61 = load ptr, ptr %9, align 8
  %62 = load i64, ptr %10, align 8
  %63 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %61, i64 %62
  %64 = getelementptr inbounds nuw %struct.Elf64_Shdr, ptr %63, i32 0, i32 5
  %65 = load i64, ptr %64, align 8
  %66 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 0
  %67 = load i64, ptr %66, align 8
  %68 = getelementptr inbounds nuw { i64, i64 }, ptr %5, i32 0, i32 1
  %69 = load i64, ptr %68, align 8
  call void @add_table(i64 %67, i64 %69, ptr noundef %60, i64 noundef %65)
  br label %70
70:
  br label %71
71:
  %72 = load i64, ptr %10, align 8
  %73 = add i64 %72, 1
  store i64 %73, ptr %10, align 8
  br label %23, !llvm.loop !28
74:
  ret void
}
declare i32 @strcmp(ptr noundef, ptr noundef) #11
attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nounwind allocsize(1) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { noreturn nounwind "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { inlinehint nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { nounwind willreturn memory(read) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { nounwind }
attributes #13 = { noreturn }
attributes #14 = { nounwind allocsize(1) }
attributes #15 = { noreturn nounwind }
attributes #16 = { nounwind willreturn memory(read) }
!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"uwtable", i32 2}
!3 = !{i8 0, i8 2}
!4 = !{}
!5 = distinct !{!5, !6}
!6 = !{!"llvm.loop.mustprogress"}
!7 = distinct !{!7, !6}
!8 = distinct !{!8, !6}
!9 = distinct !{!9, !6}
!10 = distinct !{!10, !6}
!11 = distinct !{!11, !6}
!12 = distinct !{!12, !6}
!13 = distinct !{!13, !6}
!14 = distinct !{!14, !6}
!15 = distinct !{!15, !6}
!16 = distinct !{!16, !6}
!17 = distinct !{!17, !6}
!18 = distinct !{!18, !6}
!19 = distinct !{!19, !6}
!20 = distinct !{!20, !6}
!21 = distinct !{!21, !6}
!22 = distinct !{!22, !6}
!23 = distinct !{!23, !6}
!24 = distinct !{!24, !6}
!25 = distinct !{!25, !6}
!26 = distinct !{!26, !6}
!27 = distinct !{!27, !6}
!28 = distinct !{!28, !6}

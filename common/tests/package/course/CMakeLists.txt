# A course's own project, which looks for the installed library.
cmake_minimum_required(VERSION 3.22)
project(course LANGUAGES CXX)

find_package(stepwise 0.1 REQUIRED)

stepwise_add_program(squares squares.cu)
target_compile_definitions(squares PRIVATE THREADS=64)

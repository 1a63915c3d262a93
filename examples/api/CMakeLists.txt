cmake_minimum_required(VERSION 3.22)
project(findings LANGUAGES C)

find_package(litboard 0.1 REQUIRED)
add_executable(findings findings.c)
target_link_libraries(findings PRIVATE litboard::litboard)

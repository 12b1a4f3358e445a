// Makes the text of a page, from what was recorded and what the checker reported.
#pragma once

#include "view/recorder.hpp"

namespace stepwise_cpu {

// The files of page/ in one, before and after the place of the data. See page.cmake.
extern const char* const page_opening;
extern const char* const page_closing;

// `is_cut_short` if an error ended the program before it could end by itself.
std::string page_of(const Recording& recording, const std::string& program,
                    bool is_cut_short);

}  // namespace stepwise_cpu

// Turns the bytes of a text file into UTF-8 without a byte-order mark.
#pragma once

#include <iconv.h>

#include <memory>
#include <string>

#include "stepwise/io/lines.hpp"
#include "stepwise/matrix.hpp"

namespace stepwise::formats {

inline std::string from_utf16(std::string& bytes) {
  const std::unique_ptr<void, int (*)(iconv_t)> converter(iconv_open("UTF-8", "UTF-16"),
                                                          iconv_close);
  require_host_memory(1.5 * static_cast<double>(bytes.size()), "the text");
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size(), room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  if (unread > 0) throw InputError("the UTF-16 text is damaged or cut short");
  text.resize(text.size() - room);
  return text;
}

inline std::string decoded(std::string bytes) {
  if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff")) {
    bytes = from_utf16(bytes);
  }
  if (starts_with(bytes, "\xef\xbb\xbf")) bytes.erase(0, 3);
  if (bytes.find('\0') != std::string::npos) {
    throw InputError(
        "it holds zero bytes, so it is binary, or UTF-16 without a byte-order mark; "
        "save it as UTF-8 text");
  }
  return bytes;
}

}  // namespace stepwise::formats

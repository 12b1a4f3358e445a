#include "compiler/messages.hpp"

#include <regex>
#include <set>
#include <sstream>
#include <vector>

#include "compiler/wording.hpp"
#include "reports/paths.hpp"
#include "reports/quoting.hpp"
#include "rewriter/pattern.hpp"

namespace stepwise_cpu {
namespace {

// std::regex needs stack for every letter, and a template's name can fill pages.
constexpr std::size_t longest_line = 2000;

bool is_users(const SourceLine& line) {
  return line.number > 0 && line.path[0] != '<' && !is_platforms(line.path) &&
         !is_utilities(line.path);
}

struct Remark {
  SourceLine line;
  std::string kind, text;
};

// An error or a warning, with what the compiler said before and after it.
struct Message {
  Remark head;
  SourceLine used_at;      // the user's line that needed this template
  SourceLine included_at;  // the user's line that brought in this header
  std::vector<Remark> notes = {};
};

// GCC and Clang share the form "file:line:column: kind: text". GCC says before it how
// it came to a template, and Clang in notes after it.
class Reader {
 public:
  void read(const std::string& line) {
    static const Pattern remark(
        R"((.+?):(\d+):(?:\d+:)? (?:fatal )?(error|warning|note): (.*))");
    static const Pattern included(R"((In file included| +) from (.+?):(\d+).*)");
    static const Pattern required(R"((.+?):(\d+):(?:\d+:)? +required .*)");
    static const Pattern scope(R"(.*(: In |At global scope:).*)");
    static const Pattern quoted(R"( *\d* \|.*)");
    static const Pattern linker(
        R"((?:\S*ld: )?(?:(.+?):(\d+):|.*?) ((?:undefined reference|multiple def).*))");
    std::smatch found;
    const auto place = [&](int first) {
      return SourceLine{found[first],
                        std::stoi("0" + found.str(first + 1).substr(0, 9))};
    };
    if (std::regex_match(line, quoted)) return;
    if (std::regex_match(line, found, remark)) {
      add({place(1), found[3], found[4]});
    } else if (std::regex_match(line, found, included)) {
      if (line[0] != ' ') chain_has_user_ = false;
      if (!chain_has_user_ && is_users(place(2))) included_at_ = place(2);
      chain_has_user_ |= is_users(place(2));
    } else if (std::regex_match(line, found, required)) {
      if (!is_users(used_at_)) used_at_ = place(1);
    } else if (std::regex_match(line, found, linker)) {
      add({is_users(place(1)) ? place(1) : SourceLine{}, "error", found[3]});
    } else if (std::regex_match(line, scope)) {
      used_at_ = {};
    }
  }

  const std::vector<Message>& messages() const { return messages_; }

 private:
  void add(const Remark& remark) {
    if (remark.kind != "note") {
      messages_.push_back({remark, used_at_, included_at_});
    } else if (!messages_.empty() && is_users(remark.line)) {
      Message& message = messages_.back();
      if (remark.text.rfind("in instantiation of", 0) != 0) {
        message.notes.push_back(remark);
      } else if (!is_users(message.used_at)) {
        message.used_at = remark.line;
      }
    }
  }

  std::vector<Message> messages_;
  SourceLine used_at_, included_at_;
  bool chain_has_user_ = false;
};

// Moves a message from inside a header to the user's line that led there.
Remark at_users_line(const Message& message) {
  const Remark& head = message.head;
  if (is_users(head.line)) return head;
  if (is_users(message.used_at)) return {message.used_at, head.kind, head.text};
  if (!is_users(message.included_at)) return head;
  return {
      message.included_at, head.kind,
      "in this header, at \"" + head.line.text() + "\": " + head.text +
          ". Is there a #define of one of those words, or no ';', above this line?"};
}

// No column is given, since macros and the rewriter have moved them all.
std::string text_of(const Remark& remark, bool quote) {
  const SourceLine& line = remark.line;
  std::string text = remark.kind + ": " + in_users_words(remark.text) + '\n';
  if (line.number == 0) return text;
  const std::string source = quote ? line.text() : "";
  return line.name() + ": " + text + (source.empty() ? "" : "    " + source + '\n');
}

std::string notes_of(const Message& message, const SourceLine& shown) {
  std::string text;
  std::vector<Remark> notes = message.notes;
  if (is_users(message.head.line) && is_users(message.used_at))
    notes.push_back({message.used_at, "note", "the template is used here"});
  for (const Remark& note : notes) {
    const bool elsewhere = note.line < shown || shown < note.line;
    const std::string more = text_of(note, elsewhere);
    const bool empty = note.text.find("substitution failed:") != std::string::npos;
    if (!empty && text.find(more) == std::string::npos) text += more;
  }
  return text;
}

}  // namespace

std::string retold(const std::string& output, bool failed) {
  Reader reader;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);)
    reader.read(line.substr(0, longest_line));

  std::string text;
  std::set<std::string> said;
  bool explained = false;
  for (const Message& message : reader.messages()) {
    const Remark head = at_users_line(message);
    if (!said.insert(head.kind + in_users_words(head.text)).second) continue;
    text += text_of(head, true) + notes_of(message, head.line);
    explained |= head.kind == "error";
    // Once a header is broken, hundreds of errors follow from that one.
    const bool in_header = !is_users(message.head.line) && !is_users(message.used_at);
    if (in_header && head.kind == "error" && head.line.number > 0) break;
  }
  return text.empty() || (failed && !explained) ? output : text;
}

}  // namespace stepwise_cpu

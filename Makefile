# A thin front: the work is done by CMake and the scripts in common/tools/make.

# Plain assignments, so that only the command line sets them and not the environment.
E =
ARGS =
BACKEND =
ARCH =
INSTALL ?= 1
export E BACKEND ARCH INSTALL

# These settings are text as it was typed: make must not expand a $ in a folder's name.
texts = ONLY RESULTS EDITION CHAPTERS L TASK CASE SEED SUBMISSIONS OUT JOBS SANDBOX SHARDS SMS
texts += ROSTER ASSIGNMENT PROMPT
texts += MINUTES QUESTIONS VERSIONS VARIANTS
typed = $(if $(filter command,$(origin $(1))),$(value $(1)))
$(foreach name,$(texts),$(eval override $(name) := $$(call typed,$(name))))
export $(texts)

tools = common/tools/make

.PHONY: help run test build check profile predict view bench profiles book doctor lint
.PHONY: pytorch web check-web export lab talk check-lab grade totals handout gradescope student-kit
.PHONY: slides rehearse exam

help: ## This table
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile
	@echo 'BACKEND=gpu|cpu|check|profile chooses the backend, ARCH=90 the GPU; INSTALL=0 installs nothing'

run: ## Run the core ladders, one chapter (E=matmul) or one example (E=matmul_tiled ARGS=...)
	@$(tools)/run.sh $(ARGS)

test: ## Run the tests that can run here, and count the skipped ones (ONLY=huge: those past 2^31 elements)
	@$(tools)/test.sh

build: ## Build every example into build/<backend>/bin
	@$(tools)/build.sh

check: ## Find races and bad accesses, on the CPU (E and ARGS as for run)
	@BACKEND=check $(tools)/run.sh $(ARGS)

profile: ## Count memory traffic by source line and predict the time, on the CPU (E and ARGS as for run; RESULTS=<card>)
	@BACKEND=profile $(tools)/run.sh $(ARGS)

predict: ## Rank a ladder as a GPU would, on 2 of its SMs so that a small size fills them (as for profile; SMS=all)
	@BACKEND=profile ONLY_TIMES=yes SMS=$${SMS:-2} $(tools)/run.sh $(ARGS)

view: ## Draw requests, arrays and findings in build/view/<E>.html, on the CPU (as for profile)
	@$(tools)/view.sh $(ARGS)

export: ## Write one example as one file that builds anywhere: build/export/<E>.cu
	@$(tools)/export.sh

pytorch: ## Build the softmax as a PyTorch operator, and run it from Python (E=gradient: one script; E=yours.py)
	@$(tools)/pytorch.sh

bench: ## Measure on this GPU into book/results (E=matmul, model or project; ONLY=missing or transcripts: see book/docs/results.md)
	@$(tools)/bench.sh

profiles: ## Record the counts and the tools' output that the book quotes (E=model: the predictions that it plots; ONLY=missing)
	@$(tools)/profiles.sh

book: ## Build build/book/stepwise-cuda.pdf, or beside it EDITION=instructor, CHAPTERS=1-3,7, RESULTS=<card>
	@$(tools)/book.sh

slides: ## Build the lectures' slides, and the speaker's version, in build/slides (CHAPTERS as for book)
	@$(tools)/slides.sh

rehearse: ## Run the slides' live demonstrations, on the CPU (CHAPTERS as for book)
	@$(tools)/slides.sh --rehearse

web: ## Build build/web/index.html, or beside it EDITION, CHAPTERS, RESULTS as for book
	@$(tools)/web.sh

check-web: ## Test build/web in a browser, after make web and make book
	@$(tools)/check_web.sh

lab: ## Start a lab in work/, or grade your answer on the visible cases (L=matmul)
	@$(tools)/lab.sh lab

talk: ## Let your answer to the final project continue a text (PROMPT="Each thread"; SEED=7)
	@$(tools)/talk.sh

grade: ## Grade a class (L=matmul SUBMISSIONS=zip or dir OUT=dir; ROSTER=the LMS's export, for upload.csv)
	@$(tools)/lab.sh grade

check-lab: ## Check a new or edited lab, set its par, and mark its typical answers (L=matmul)
	@$(tools)/lab.sh check-lab

totals: ## Add up the labs whose grades are in the folders of OUT=dir, in totals.csv there
	@$(tools)/lab.sh totals

handout: ## Build build/handouts/<lab>.pdf (L=matmul: only that lab's)
	@$(tools)/book.sh --handouts "$$L"

exam: ## Write a paper, its key, and files for Canvas and Moodle in build/exams (SEED=secret CHAPTERS=1-6 MINUTES=50 VERSIONS=2)
	@$(tools)/exam.sh

gradescope: ## Make a lab's autograder, build/gradescope/<lab>.zip (L=matmul)
	@$(tools)/lab.sh gradescope

student-kit: ## Export the tree without solutions or answers to build/student-kit (OUT=dir, kit.zip or kit.git)
	@$(tools)/lab.sh student-kit

doctor: ## Name the compiler, toolkit, driver and card, and say what to do about a mismatch
	@$(tools)/doctor.sh

lint: ## Run the formatters' checks, the linters and the type checker
	@$(tools)/lint.sh

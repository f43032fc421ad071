@echo off
rem Windows has no make. `.\make run` and `.\make test` do what the Makefile does, each with its own set-up in .venv.
setlocal
cd /d "%~dp0"
set BIN=.venv\Scripts
if "%~1"=="run" goto python
if "%~1"=="test" goto python
echo Type .\make run to open the app, or .\make test to run the tests.
exit /b 2

:python
if exist %BIN%\python.exe goto %~1
if defined PYTHON goto venv
set PYTHON=python
py -3 -c "" >nul 2>nul
if not errorlevel 1 set PYTHON=py -3

:venv
%PYTHON% -c "import sys; sys.exit(sys.version_info < (3, 11))"
if not %errorlevel%==0 goto no_python
%PYTHON% -m venv .venv
if not %errorlevel%==0 exit /b 1
goto %~1

:no_python
echo Python 3.11 or newer is needed. Install it from python.org, or name one in the variable PYTHON.
exit /b 1

rem The copy of pyproject.toml in .venv is the one whose packages are installed.
:run
%BIN%\python -c "import filecmp, sys; sys.exit(not filecmp.cmp('pyproject.toml', '.venv/.run', False))" 2>nul
if not %errorlevel%==0 %BIN%\python -m pip install --editable .
if not %errorlevel%==0 exit /b 1
copy /y pyproject.toml .venv\.run >nul
%BIN%\python -m streamlit run app.py
exit /b %errorlevel%

:test
%BIN%\python -m pip install --quiet --requirement requirements-dev.lock --editable .
if not %errorlevel%==0 exit /b 1
%BIN%\python -m playwright install chromium
if not %errorlevel%==0 exit /b 1
set PYTHONUTF8=1
%BIN%\python -m pytest --numprocesses 2 --dist loadfile
exit /b %errorlevel%

### Что делает каждый шаг, и названия вещей. Обратные кавычки отмечают код.

unit-milliseconds = { $value } мс
unit-seconds = { $value } с
unit-minutes = { $value } мин
unit-hours = { $value } ч
quote = «{ $text }»
quote-empty = «(пустая строка)»

## Места в коде

place-short = стр. { $line }
place-line = в строке { $line }
place-in-file = в строке { $line } файла { $file }
place-unknown = внутри Node

## Задача как подлежащее или прямое дополнение. Все названия мужского рода, чтобы два падежа совпадали.

name-script = основной скрипт
name-module = модуль `{ $name }`
name-function = колбэк `{ $name }`
name-callback = колбэк `{ $api }` { $place }
name-reaction = колбэк промиса { $place }
name-continuation = код после `{ $keyword }` { $place }
name-rejection-report = разбор необработанных отклонений
name-listener = обработчик `{ $name }`
name-hop = скрытый шаг промиса
name-trip = этап `{ $operation }` вызова `{ $api }`
name-event = внутренний обработчик `{ $name }` для `{ $api }`
name-internal = колбэк `{ $api }` { $place }
name-loader = загрузчик модулей
name-plain = колбэк { $place }
name-code-of-function = код функции `{ $name }`
name-code-of-unnamed = код функции { $place }
name-rejection-listener = обработчик отклонения
name-own-immediate = пустой внутренний immediate
name-own-timer = внутренний таймер `{ $api }`
name-internal-immediate = внутренний immediate `{ $api }`
name-own-tick = внутренний тик `{ $api }`

## Элементы очередей

task-title-script = основной скрипт
task-title-thenable = подписка на промис
task-title-hop = скрытый шаг промиса
task-title-tick = внутренний тик Node
task-title-timer = внутренний таймер Node
task-title-immediate = внутренний immediate Node
task-event = '{ $name }'
task-due-in = через { $time }
task-due = пора
task-late = опоздал на { $time }
task-trip = заход { $trip } из { $trips }
task-title-loader = загрузчик модулей
queue-tag =
    { $queue ->
        [script] скрипт
        [tick] nextTick
        [microtask] микрозадача
        [task] задача
        [frame] кадр
        [idle] простой
       *[other] { $queue }
    }

## Блоки кольца по ключам схемы цикла: заголовки и подсказки в пустых блоках

box-tick = очередь nextTick
box-microtask = микрозадачи
hint-timers = setTimeout и setInterval
hint-pending = отложенные колбэки ввода-вывода
hint-idle = для нужд Node
hint-poll = колбэки ввода-вывода; здесь цикл ждёт
hint-check = setImmediate
hint-close = события 'close'
hint-tick = process.nextTick
hint-microtask = промисы и await

## Что не даёт процессу завершиться

hold-nothing = ничего
hold-running-code = работающий код
hold-with-idle = { $holds }. Открыто, но ничего не ждёт: { $idle }
hold-server-on-port = сервер на порту { $port }
hold-name =
    { $kind ->
        [timer] таймер
        [interval] интервал
        [immediate] immediate
        [job] задача пула
        [server] сервер
        [socket] сокет
        [port] порт сообщений
        [worker] воркер
        [child] дескриптор процесса
        [blocked] вызов
        [watcher] наблюдатель за файлами
        [input] стандартный ввод
       *[request] запрос
    }
hold-count =
    { $count } { $count ->
        [one] { hold-name }
        [few] { $kind ->
            [immediate] immediate
            [job] задачи пула
            [port] порта сообщений
            [child] дескриптора процесса
            [watcher] наблюдателя за файлами
           *[other] { hold-name }а
        }
       *[other] { $kind ->
            [immediate] immediate
            [job] задач пула
            [port] портов сообщений
            [child] дескрипторов процесса
            [watcher] наблюдателей за файлами
           *[other] { hold-name }ов
        }
    }

## Начало фазы. $work: busy, empty или sleeps.

stage-main = Node загружает основной скрипт. Цикл событий ещё не запущен.
stage-timers =
    Итерация { $iteration } начинается с фазы timers. { $work ->
        [busy] В ней срабатывают таймеры, чьё время подошло.
       *[empty] Готовых таймеров нет, и цикл идёт дальше.
    }
stage-pending =
    { $work ->
        [busy] Фаза pending выполняет колбэки ввода-вывода, отложенные libuv.
       *[empty] В фазе pending нет отложенных колбэков ввода-вывода.
    }
stage-idle = Idle и prepare — служебные фазы Node. Ваш код здесь не выполняется.
stage-poll =
    { $work ->
        [busy] Фаза poll забирает результаты ввода-вывода и выполняет их колбэки.
        [sleeps] В фазе poll пока ничего не готово. У других фаз работы тоже нет, поэтому она ждёт.
       *[empty] В фазе poll нет готового ввода-вывода, и цикл идёт дальше без ожидания.
    }
stage-check =
    { $work ->
        [busy] Фаза check выполняет колбэки `setImmediate`, добавленные до её начала.
       *[empty] В фазе check нет колбэков `setImmediate`.
    }
stage-close =
    { $work ->
        [busy] Фаза close доставляет события `close` только что закрытых дескрипторов.
       *[empty] В фазе close нет закрытых дескрипторов.
    }
stage-plain = Цикл входит в фазу { $name }.
stage-before-exit = Цикл больше ничто не держит, и Node генерирует `beforeExit`. Новая работа запустит цикл снова.
stage-exit = Node генерирует `exit`. Таймеры, immediate и колбэки ввода-вывода уже не выполнятся.

## Задача встаёт в очередь

queued-timer =
    { $ms ->
        [1] `{ $api }` ставит таймер на 1 мс: меньше задержки не бывает.
       *[other] `{ $api }` ставит таймер на { $ms } мс.
    } Он сработает в первой фазе timers после этого срока.
queued-interval-again = Интервал взводится снова: на { $ms } мс от начала этого срабатывания.
queued-own-timer = Node ставит собственный таймер на { $ms } мс для `{ $api }`. Процессу он завершиться не мешает.
queued-tick = `{ $api }` ставит колбэк в очередь. Он выполнится, как только завершится { $parent }, — раньше, чем цикл пойдёт дальше.
queued-tick-in-script = `{ $api }` ставит колбэк в очередь. Он выполнится сразу после основного скрипта, раньше, чем цикл пойдёт дальше.
queued-tick-in-tick = `{ $api }` пополняет очередь nextTick, а она разбирается до конца раньше любых микрозадач.
queued-tick-in-microtask = `{ $api }` вызван из микрозадачи, поэтому колбэк подождёт, пока микрозадачи не закончатся.
queued-tick-in-batch = `{ $api }` ставит колбэк в очередь. В этой версии Node он ждёт конца текущей пачки колбэков.
queued-tick-too-late = `{ $api }` ставит колбэк в очередь, но процесс уже завершается, и он не выполнится.
queued-own-tick = Node ставит в очередь собственный тик, чтобы продолжить работу `{ $api }`.
queued-reaction = Промис завершён, поэтому { $task } встаёт в очередь микрозадач.
queued-await = Ожидаемое значение готово, поэтому { $task } встаёт в очередь микрозадач.
queued-by-promise =
    { $promise } { $rejected ->
        [yes] отклонён
       *[no] выполнен
    }, поэтому { $task } встаёт в очередь микрозадач.
queued-thenable = Промис разрешили другим промисом или thenable-объектом. Его `then` вызовет отдельная микрозадача.
queued-hop = В очередь встаёт скрытая микрозадача: она передаст результат от одного промиса другому.
queued-microtask = `{ $api }` ставит колбэк в очередь микрозадач, общую с колбэками промисов.
queued-immediate =
    { $inCheck ->
        [yes] `{ $api }` ставит колбэк в очередь. Текущая фаза check уже забрала свою пачку, так что он ждёт следующей.
       *[no] `{ $api }` ставит колбэк в очередь фазы check, которая идёт сразу за poll.
    }
queued-own-immediate = Node ставит в очередь пустой immediate, чтобы после исключения цикл сделал ещё один оборот.
queued-internal-immediate = Node ставит в очередь собственный immediate, чтобы продолжить работу `{ $api }`.
queued-job = `{ $api }` отдаёт работу потоку из пула. Основной поток идёт дальше, а результат заберёт фаза poll.
queued-job-waits = Вызову `{ $api }` нужен поток для `{ $operation }`, но взять задачу сейчас некому, и она ждёт.
queued-trip = `{ $api }` отправляет `{ $operation }` в пул потоков: заход { $trip } из { $trips }. Результат заберёт фаза poll.
queued-request = `{ $api }` отправляет настоящий запрос `{ $request }`. Основной поток идёт дальше, а ответ заберёт фаза poll.
queued-event = Событие `{ $name }` для `{ $api }` уже в пути. Его доставит фаза poll.
queued-io = `{ $api }` начинает ввод-вывод. Результат доставит фаза poll.
queued-pending = Операция на сокете `{ $api }` завершилась сразу, но libuv откладывает её колбэк до фазы pending.
queued-close = Дескриптор, созданный `{ $api }`, закрывается. Дело закончит фаза close.
queued-plain = { $task } встаёт в очередь фазы { $name }.
queued-process = Node переходит к событию процесса `{ $api }`.
queued-module = Загрузка закончена, и { $task } встаёт в очередь микрозадач.
queued-tick-for-callback = Node не вызывает { $task } сразу, а ставит его в очередь nextTick.

## Задача начинается

started-script = Node выполняет основной скрипт сверху вниз. Колбэкам придётся ждать, пока он закончится.
started-timer = Время таймера на { $ms } мс подошло, и фаза timers запускает { $task }.
started-late-timer = Фаза timers запускает { $task } с опозданием на { $time }: { $ms } мс — это минимум, а не точный срок.
started-tick = Стек вызовов пуст, а первым в очереди nextTick стоит { $task }, он и выполняется.
started-own-tick = Node выполняет собственный тик для `{ $api }`. Вашего кода в нём нет.
started-microtask = Первым в очереди микрозадач стоит { $task }, он и выполняется.
started-thenable = Микрозадача вызывает `then` у вложенного промиса или thenable-объекта, чтобы внешний промис получил его результат.
started-hop = Скрытая микрозадача передаёт результат дальше. Вашего кода в ней нет, но место в очереди она занимает.
started-immediate = Фаза check запускает { $task }: он первый в очереди.
started-job = Пул закончил задачу для `{ $api }`, и фаза poll запускает { $task }.
started-trip = Фаза poll забирает результат `{ $operation }`, и `{ $api }` продолжает работу.
started-response = Ответ на `{ $request }` пришёл, и фаза poll передаёт его программе.
started-event = Фаза poll доставляет событие для `{ $api }`, и код Node вызывает { $task }.
started-own-event = Фаза poll доставляет `{ $name }` внутреннему коду `{ $api }`.
started-io = Фаза poll запускает { $task }.
started-pending = Фаза pending запускает { $task }, отложенный libuv.
started-close = Дескриптор закрыт, и фаза close запускает { $task }.
started-rejections = Тиков и микрозадач не осталось, и Node ищет отклонённые промисы без обработчика.
started-plain = Фаза { $name } запускает { $task }.
started-process = Node вызывает обработчики `{ $api }`.
started-loader = Node начинает загружать ES-модуль. Его код выполнится позже, из микрозадачи.

## Остальные шаги

function-named = функция `{ $name }`
function-unnamed = функция { $place }
step-ended = { $task } завершён. { step-after-task }
step-ended-by-throw = { $task } закончился исключением. { step-after-task }
step-after-task =
    { $next ->
        [ticks] Первым делом Node разбирает очередь nextTick.
        [more-ticks] Очередь nextTick ещё не пуста.
        [ticks-again] Микрозадач не осталось, и Node возвращается к очереди nextTick.
        [microtasks] Тиков нет, поэтому дальше идут микрозадачи.
        [more-microtasks] Очередь микрозадач ещё не пуста.
        [same-phase] В этой фазе есть ещё колбэк.
       *[nothing] Стек вызовов пуст.
    }
step-cancelled = { $task } убран из очереди.
step-slept =
    Фаза poll ждала { $time }, пока { $cause ->
        [timer] не подошло время ближайшего таймера.
        [own] не подошло время внутреннего таймера Node.
        [stale] не подошёл срок таймера, который с тех пор отменили или перезапустили.
        [pool] поток из пула не закончил задачу.
        [thread] её не разбудил другой поток.
       *[network] не пришли данные из сети.
    }
step-job-finished = Поток из пула закончил `{ $operation }` для `{ $api }`. Результат встаёт в очередь poll.
step-job-finished-earlier = Поток из пула закончил `{ $operation }` для `{ $api }` ещё { $time } назад, пока основной поток был занят. Результат ждёт в очереди poll.
step-statement = Выполняется строка { $line }: `{ $code }`
step-file-entered = Код верхнего уровня `{ $name }` попадает в стек вызовов.
step-file-left = Код верхнего уровня `{ $name }` выполнен до конца.
step-file-unwound = Код верхнего уровня `{ $name }` прерывается из-за исключения.
step-called = { $function } вызвана и попадает в стек вызовов.
step-returned = { $function } завершается и покидает стек вызовов.
step-returned-last = { $function } завершается.
step-unwound = { $function } прерывается из-за исключения.
step-awaits = `await` { $place } приостанавливает функцию и снимает её со стека. Когда значение готово, остаток встаёт в очередь микрозадач.
step-awaits-pending = { $call } останавливается на `await` { $place } и уходит со стека. Он ждёт { $promise }.
step-awaits-settled = { $call } останавливается на `await` { $place }. { $promise } уже завершён, но остаток всё равно ждёт своей очереди среди микрозадач.
step-yields = `yield` { $place } приостанавливает генератор, пока у него не запросят следующее значение.
step-resumed = { $function } продолжает работу после `{ $keyword }` { $place }.
step-printed = { $task } печатает { $text }.
step-printed-by-node = Node печатает { $text }.
step-blocked = { $blocker } занимает основной поток на { $time }. Всё это время колбэки выполняться не могут.
step-exception =
    Исключение `{ $message }` никто не поймал. { $result ->
        [handled] Его получает обработчик `uncaughtException`, и процесс продолжает работу.
       *[fatal] Процесс падает, и всё, что было в очередях, пропадает.
    }
step-rejection =
    Промис отклонён с `{ $message }`, а обработчика у него нет. { $result ->
        [handled] Ошибку получает обработчик на `process`, и процесс продолжает работу.
        [warning] Эта версия Node только предупреждает.
       *[fatal] Для Node это повод упасть.
    }
step-truncated = Здесь анимация заканчивается (записано шагов: { $steps }). Программа работала дальше, и вывод показан до конца запуска.
blocker-busy-wait = цикл активного ожидания
blocker-counted-loop = долгий цикл
blocker-recursion = долгий рекурсивный вызов
blocker-sync-call = вызов `{ $api }`
blocker-code = код

## Шкала времени

lane-main = основной поток
lane-thread = поток пула { $thread }
lane-timers = таймеры
lane-requests = запросы
bar-sleep = poll ждёт

// Made by `npm run build` from ../js.
var E=null;function v(n){return new Promise((e,t)=>{n.onsuccess=()=>e(n.result),n.onerror=()=>t(n.error)})}async function W(n){try{if(!E){let s=indexedDB.open("taco-lab",1);s.onupgradeneeded=()=>["works","records"].forEach(o=>s.result.createObjectStore(o)),E=v(s)}let e=(await E).transaction(["works","records"],"readwrite"),t=new Promise((s,o)=>{e.oncomplete=s,e.onabort=()=>o(e.error)});return(await Promise.all([n(e.objectStore("works"),e.objectStore("records")),t]))[0]}catch(e){throw E=null,e}}function N(n,e,t){return W(async(s,o)=>{let r=s.getKey(n.id);for(let[i,c]of e)o.put(c,i);return s.put(n,n.id),s.delete(t),s.transaction.commit(),!!await v(r)})}function j(n){return W(async(e,t)=>{let s=(await Promise.all(n.map(r=>v(e.get(r))))).find(Boolean);if(!s)return null;let o=await Promise.all(s.copy.keys.map(r=>v(t.get(r))));return{work:s,records:new Map(s.copy.keys.flatMap((r,i)=>o[i]?[[r,o[i]]]:[]))}})}function T(n){return W(async(e,t)=>{let s=[];for(let r of await v(e.getAll()))r.id===n||!k(r)&&Date.now()-r.time>864e5?e.delete(r.id):s.push(r);let o=new Set(s.flatMap(({copy:r})=>r.keys));for(let r of await v(t.getAllKeys()))o.has(String(r))||t.delete(r);return s.sort((r,i)=>i.time-r.time)})}function k({copy:n,edits:e}){return n.summary.length>0||e.some(({step:t})=>t)}var U="taco-lab-work",X=300;function M(){return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}function A(n){try{return n&&sessionStorage.setItem(U,n.join()),sessionStorage.getItem(U)?.split(",").filter(Boolean)??[]}catch{return[]}}function Z(){try{return new BroadcastChannel("taco-lab")}catch{return{onmessage:null,postMessage(){}}}}var L=class{id=M();earlier=A().length>0;replaced="";written=new Set;writing=0;failure="";refusal="";movedAway=!1;leaving=!1;timer=0;lasting=null;tabs=Z();openElsewhere=new Set;constructor(e){this.connection=e,this.tabs.onmessage=({data:t})=>{t.asking&&this.tabs.postMessage({open:this.id}),t.deleted===this.id&&this.save(!0),t.open&&this.openElsewhere.add(t.open)},addEventListener("pagehide",()=>this.save()),addEventListener("beforeunload",t=>this.atRisk&&t.preventDefault())}get atRisk(){let{copy:e,edits:t,answer:s,calls:o,callsAnswered:r}=this.connection;return!!(s?.copy&&k({copy:s.copy,edits:t})&&!this.leaving&&(this.failure||this.writing||e.missing.length||r<o))}async load(){let e=await j(A()).catch(()=>null);return this.replaced=e?.work.id??"",this.movedAway=!e,e}async save(e=!1){let{connection:t,replaced:s}=this,{whole:o,records:r}=t.copy;if(!o||t.bringingBack||this.leaving)return;let i=t.currentViews(),c={version:1,id:this.id,time:Date.now(),path:location.pathname,copy:o,edits:t.edits,views:i},h=e?new Set:this.written,f=this.written=new Set(o.keys),w=[...r].filter(([p])=>f.has(p)&&!h.has(p));A([this.id,s]),this.writing+=w.length;try{!await N(c,w,s)&&h.size&&await this.save(!0),s&&this.tabs.postMessage({deleted:s}),[...h].some(p=>!f.has(p))&&await T(),this.written.size>=f.size&&([this.failure,this.replaced]=["",""]),this.lasting===null&&k(c)&&this.askToKeep()}catch(p){this.written=new Set;let a=p instanceof DOMException&&p.name==="QuotaExceededError";this.failure=a?"its storage is full":"it does not allow this page to store anything"}this.writing-=w.length,t.changed()}async askToKeep(){this.lasting=!1,this.lasting=!!await navigator.storage?.persist?.().catch(()=>!1),this.connection.changed()}saveSoon(){clearTimeout(this.timer),this.timer=setTimeout(()=>this.save(),X)}setAside(e){Object.assign(this,{id:M(),replaced:"",written:new Set,refusal:e})}async list(){this.openElsewhere.clear(),this.tabs.postMessage({asking:!0});let[e]=await Promise.all([T().catch(()=>[]),new Promise(t=>setTimeout(t,150))]);return e.filter(k)}switchTo(e){this.atRisk&&!confirm("This tab's work is not kept, and will be lost. Go on?")||(this.leaving=!0,A(e?[e.id]:[]),location.replace(e?.path??location.pathname))}async delete(e){this.leaving=e===this.id,await T(e),this.tabs.postMessage({deleted:e}),this.leaving&&this.switchTo()}};function l(n,e={},...t){let s=document.createElement(n);for(let[o,r]of Object.entries(e))o.includes("-")||o==="role"?s.setAttribute(o,r):Object.assign(s,{[o]:r});return s.append(...t.filter(o=>o!==null&&o!==!1)),s}function x(n,e,t=""){return l("button",{type:"button",title:t,onclick:e},n)}function O(n,e){if(n.textContent===e)return;let{firstChild:t,lastChild:s}=n;(e&&t instanceof Text&&t===s?t:n).textContent=e}var D=`:host {
  --paper: var(--st-background-color);
  --ink: var(--st-text-color);
  --line: color-mix(in srgb, var(--ink) 20%, var(--paper));
  --danger: color-mix(in srgb, #e02020 75%, var(--ink));
  font: 14px/1.35 var(--st-font);
}

p,
h2 {
  margin: 0;
  outline: none;
  overflow-wrap: anywhere;
}

h2 {
  flex: 1;
  font-size: 1.15em;
}

button,
section,
dialog {
  border: 1px solid var(--line);
  border-radius: 6px;
  background: var(--paper);
  color: var(--ink);
  font: inherit;
}

button {
  padding: 0.25em 0.65em;
  cursor: pointer;
}

.status {
  position: fixed;
  z-index: 999990; /* above Streamlit's header, and below its menu */
  top: 0.6rem;
  right: 3.4rem;
}

.primary {
  background: var(--st-primary-color);
  color: var(--paper);
}

.danger,
.warning {
  color: var(--danger);
  font-weight: 600;
}

.muted {
  opacity: 0.76;
}

section {
  inset: 2.9rem 0.75rem auto auto;
  width: min(26em, 100vw - 3.5rem);
  max-height: 75vh;
  padding: 0.8em 1em;
  box-shadow: 0 4px 20px #0004;

  > * + :not(:empty) {
    margin-top: 0.6em;
  }
}

article {
  padding: 0.6em 0;
  border-top: 1px solid var(--line);
}

header,
footer,
dialog[open] {
  display: flex;
  align-items: center;
  gap: 0.5em;

  span {
    flex: 1;
  }
}

dialog::backdrop {
  background: color-mix(in srgb, var(--paper) 60%, transparent);
}
`;var te=["--st-background-color","--st-text-color","--st-primary-color","--st-font"],se="This browser may delete it when the disk is full, and Safari does after seven days without a visit. To be sure of it, use Save and share.",Y="taco-lab-saved-work";function K(n,e){let t=document.getElementById(Y)??ne(n);for(let s of te)t.style.setProperty(s,e.getPropertyValue(s))}function ne(n){let{autosave:e}=n,[t,s]=[l("p",{className:"warning",role:"alert"}),l("div")],o="It is kept in this browser, and not on the server. On a shared computer, delete it when you finish.",r=l("p",{className:"muted"}),i=()=>x("Start afresh",()=>e.switchTo(),"The present work stays in this list"),c=x("Close",()=>h.hidePopover()),h=l("section",{popover:"auto","aria-label":"Your work"},l("header",{},l("h2",{},"Your work"),i(),c),t,s,l("p",{className:"muted"},o),r),f=l("button",{className:"status",popoverTargetElement:h,onclick:()=>d()}),w=l("dialog",{oncancel:()=>!1},l("p",{tabIndex:-1},"Bringing back your work\u2026"),i()),p=document.body.appendChild(l("div",{id:Y}));p.attachShadow({mode:"open"}).append(l("style",{},D),f,h,w);function a(u){let[y,m]=[u.id===e.id,e.openElsewhere.has(u.id)],P=new Date(u.time).toLocaleString([],{dateStyle:"medium",timeStyle:"short"}),b=x("Delete",()=>{b.className&&e.delete(u.id).then(d),Object.assign(b,{className:"danger",textContent:"Delete for good?"})}),_=x(m?"Open a copy":"Continue",()=>e.switchTo(u));return _.className="primary",l("article",{},...u.copy.summary.map(Q=>l("p",{},Q)),l("footer",{},l("span",{className:"muted"},y?"Open in this tab":m?"Open in another tab":P),!m&&b,!y&&_))}async function d(){let u=await e.list();return s.replaceChildren(...u.length?u.map(a):[l("p",{},"Nothing is kept yet.")]),u}function g(){n.bringingBack&&!w.open&&w.showModal(),n.bringingBack||w.close();let u=n.answer?.copy,y=u&&k({copy:u,edits:n.edits}),m=y&&e.failure,P=e.lasting?"Work kept":"Work kept for now";O(r,e.lasting||m?"":se),O(f,y?m?"Work not kept":e.atRisk?"Keeping\u2026":P:"Your work"),f.classList.toggle("danger",!!m);let b=m?`This browser cannot keep your work, because ${m}. Before you leave, use Save and share or download your table.`:e.refusal&&`Your earlier work could not be brought back, and is still kept below. ${e.refusal}`;b&&b!==t.textContent&&d().then(()=>h.showPopover()),O(t,b)}let R=!1;async function F(){if(R||e.earlier&&!e.movedAway)return;R=!0,(await d()).filter(({id:y})=>y!==e.id).some(({id:y})=>e.movedAway||!e.openElsewhere.has(y))&&h.showPopover()}for(let u of[g,F])n.addEventListener("change",u),u();return p}var oe="(width < 768px)",q=n=>new Promise(e=>setTimeout(e,n)),I=n=>n?.click();function z(n,e){let t=document.querySelector(e.root)??document.body,[s,o,r]=[!0,-1/0,!1],i=new MutationObserver(()=>{for(let a of document.querySelectorAll(e.dialog))a.textContent?.startsWith("Connection error")&&I(a.querySelector(e.closesDialog))});new MutationObserver(()=>{if(s!==t.matches(e.connected)){if(s=!s,!s)return i.observe(document.body,{childList:!0,subtree:!0});i.disconnect(),n.rerun()}}).observe(t,{attributes:!0});async function c(a){if(a.ariaBusy)return;a.ariaBusy="true";for(let{clock:g}of Object.values(n.players))g.playing&&g.toggle();let d=[...a.closest("[class*=st-key-]")?.classList??[]].find(g=>g.startsWith("st-key-"));for(await n.settle();n.answer?.pageIsStale||!t.matches(e.idle);)await q(30);[a.ariaBusy,r]=[null,!0],I(a.isConnected?a:t.querySelector(`.${d} button`)),r=!1}function h(a){let d=a.target;d.shadowRoot||(o=performance.now());let g=d.closest(e.waitsForEdits);!g||r||(a.stopPropagation(),c(g))}async function f(a){let{texts:d}=n.players;!d||!a.target.closest(e.picksRows)||(d.set({picking:d.picking+1}),await q(400),await n.settle(),d.set({picking:d.picking-1}))}let w=0;document.addEventListener("input",({target:a})=>{let d=a;if(!d.matches(e.keptWhileTyping))return;let g=new KeyboardEvent("keydown",{key:"Enter",ctrlKey:!0,bubbles:!0});clearTimeout(w),w=window.setTimeout(()=>d.dispatchEvent(g),700)}),document.addEventListener("pointerdown",({target:a})=>a.shadowRoot||n.hurry(),!0),document.addEventListener("click",h,!0),document.addEventListener("pointerup",f,!0);let p=document.querySelector(e.ownScript);return{mailbox:new URL("../../taco-lab-mail",p.src).href,atRest:()=>s&&t.matches(e.idle)&&performance.now()-o>400,closeMenu:()=>matchMedia(oe).matches&&I(t.querySelector(e.closesMenu))}}var re={u1:Uint8Array,i2:Int16Array,i4:Int32Array,f4:Float32Array};function $(n){let e=n.slice().buffer,t={};for(let s=0;s<e.byteLength;){let[o,r]=new Uint32Array(e,s,2),i=s+8+o,c=JSON.parse(new TextDecoder().decode(new Uint8Array(e,s+8,o)));Object.assign(t,V(c,e,i)),s=i+r}return t}function V(n,e,t){if(n===null||typeof n!="object")return n;if(n.$array){let s=n.$array;return new re[s](e,t+n.offset,n.length)}if(Array.isArray(n)&&typeof n[0]!="object")return n;for(let s of Object.keys(n))n[s]=V(n[s],e,t);return n}var S=class{missing=[];constructor(e=null,t=new Map){this.whole=e,this.records=t}take(e,t){for(let[o,r]of Object.entries(t))this.records.set(o,r.slice());this.missing=e.keys.filter(o=>!this.records.has(o)),this.missing.length||(this.whole=e);let s=new Set([...e.keys,...this.whole?.keys??[]]);for(let o of this.records.keys())s.has(o)||this.records.delete(o);return!this.missing.length}bytes(){let e=[...this.records].filter(([s])=>this.whole?.keys.includes(s)),t=e.map(([s,o])=>[s,o.length]);return new Blob([JSON.stringify({...this.whole,sizes:t}),`
`,...e.map(([,s])=>s)])}};var J=2e3,ie=200,ae=3e3,ce=12e4,G=1e6,C=class extends EventTarget{id="";met="";rerun=()=>{};page;screen=null;players={};views={};edits=[];copy=new S;answer=null;numbered=0;acknowledged=0;loading=!1;due=!1;underWay=null;calls=0;callsAnswered=0;askedAt=0;rerunAt=-1/0;reporting=!1;constructor(e){super(),this.autosave=e(this),this.autosave.earlier&&this.load()}async load(){this.loading=!0;let e=await this.autosave.load();if(e){let{work:t,records:s}=e;Object.assign(this,{edits:t.edits,views:t.views,copy:new S(t.copy,s)}),this.numbered=t.edits.at(-1)?.number??t.copy.acknowledged}this.loading=!1,this.changed(),this.ask()}get bringingBack(){return this.loading||this.met!==this.id&&!!this.copy.whole}get unanswered(){return this.edits.filter(({number:e})=>e>this.acknowledged)}currentViews(){for(let[e,t]of Object.entries(this.players))this.views[e]=t.seen;return this.views}send(e){let t={...e,number:++this.numbered};return this.edits.push(t),this.report(),t}report(){this.reporting||(this.reporting=!0,queueMicrotask(()=>{this.reporting=!1,this.autosave.save(),this.ask()}))}async settle(){let e=this.send({page:"explore",opening:"",step:"",kind:"wait",values:[]});for(;this.bringingBack||this.acknowledged<e.number;)await new Promise(t=>this.addEventListener("change",t,{once:!0}))}called(e){e!==this.id&&this.underWay?.abort(),[this.id,this.rerunAt]=[e,-1/0],this.calls++,this.changed(),this.ask()}async ask(){for(this.due=!0;this.due&&this.id&&!this.loading&&!this.underWay;){let{id:e}=this,{signal:t}=this.underWay=new AbortController;this.due=!1;try{this.met!==e&&await this.restore(e,t),await this.exchange(t)}catch(s){if(!(s instanceof B))throw s;if(this.due=!0,e===this.id)return}finally{[this.underWay,this.askedAt]=[null,performance.now()]}}}hurry(){!this.due||!this.underWay||this.met!==this.id||!this.unanswered.length||this.request({edits:this.unanswered,views:{}}).catch(()=>{})}async exchange(e){let t=this.screen?.isShown()?this.screen:null,o={...{edits:this.unanswered,views:this.currentViews(),keys:[...this.copy.records.keys()]},player:t?.page??null,drawn:t?.drawn??""},{calls:r}=this,i=await this.request(o,e),c=this.copy.whole;[this.answer,this.acknowledged]=[i,i.copy.acknowledged],this.copy.take(i.copy,i.records)?(c&&i.copy.setAside>c.setAside&&this.autosave.setAside(""),[this.edits,this.callsAnswered]=[this.unanswered,r]):this.due=!0,i.scene&&t?.isShown()&&(t.drawn=i.drawn,t.take(i)),this.autosave.save(),this.changed()}async restore(e,t){let s=this.copy.whole?this.copy.bytes():new Blob;for(let o=0;o<s.size;o+=G){let r=s.slice(o,o+G),{restored:i,refusal:c}=await this.request(r,t,`?start=${o}&total=${s.size}`);if(c&&(Object.assign(this,{edits:[],views:{},players:{},copy:new S}),this.autosave.setAside(c)),i||c)break}[this.met,this.acknowledged]=[e,this.copy.whole?.acknowledged??0]}async request(e,t,s=""){let o=new AbortController,r=setTimeout(()=>o.abort(),ce);t&&(t.onabort=()=>o.abort());let c={method:"POST",body:e instanceof Blob?e:JSON.stringify(e),headers:{"x-connection":this.id},signal:o.signal};try{let h=await fetch(this.page?.mailbox+s,c);if(!h.ok)throw new Error(h.statusText);let f=await h.arrayBuffer();return t?.throwIfAborted(),$(new Uint8Array(f))}catch(h){throw new B("Python did not answer.",{cause:h})}finally{clearTimeout(r)}}poll(e){if(this.underWay)return;let t=e-this.askedAt,s=this.due&&t>J;(s||!this.due&&this.answer?.pageIsStale&&t>ie)&&this.page?.atRest()&&e-this.rerunAt>J&&(this.rerunAt=e,this.rerun()),(s||this.answer?.working&&t>ae)&&this.ask()}changed(){this.dispatchEvent(new Event("change"))}},B=class extends Error{};var le=50;function H(){let n=globalThis;if(!n.tacoLabConnection){let e=n.tacoLabConnection=new C(t=>new L(t));setInterval(()=>e.poll(performance.now()),le)}return n.tacoLabConnection}function de({data:n,parentElement:e,setStateValue:t}){let s=H();s.rerun=()=>e.isConnected&&t("rerun",M()),s.page??=z(s,JSON.parse(n.appState)),K(s,getComputedStyle(e.host)),s.called(n.id)}export{de as default};
